package dev.repairscope.cli;

import static dev.repairscope.testing.ScriptedModel.call;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.tree.TraceWriter;
import dev.repairscope.testing.ScriptedModel;
import java.io.UncheckedIOException;
import java.net.SocketException;
import java.util.concurrent.CompletableFuture;

/** A real run with one repair of each tier, written as a trace. */
final class Traced {
  static final String POLICY =
      """
      tools:
        "find*": {effect: read}
        "get*": {effect: read}
        bookSeat:
          max-tier: full
          frozen: [flight]
          may-call: [holdSeat]
          failures: [{exception: IllegalStateException, no-effect: true}]
      """;

  private Traced() {}

  interface Agent {
    String book(String request);
  }

  static final class Airline {
    private boolean warm;
    private boolean held;

    @Tool
    String getCustomer(String email) {
      if (!warm) {
        warm = true;
        throw new UncheckedIOException("Connection reset", new SocketException());
      }
      return "Customer C-2291, gold, prefers a window";
    }

    @Tool
    String findFlights(String from, String to, String day) {
      if (from.length() != 3) {
        throw new IllegalArgumentException("'" + from + "' is not an airport code");
      }
      return "TP1353 at 08:05, TP1361 at 17:40";
    }

    @Tool
    String getWeather(String city) {
      return "Sunny, 19 degrees";
    }

    @Tool
    String getSeatMap(String flight) {
      return "Free on " + flight + ": 14A (window), 14C, 21D";
    }

    @Tool
    String holdSeat(String flight, String seat) {
      held = true;
      return "Seat " + seat + " is held for 10 minutes";
    }

    @Tool
    String bookSeat(String customer, String flight, String seat) {
      if (!held) {
        throw new IllegalStateException("Seat " + seat + " must be held before it is booked");
      }
      return "Booked, reference QX7R2M";
    }
  }

  static void into(RepairScope.Builder builder) {
    String booking = "{`customer`:`C-2291`,`flight`:`TP1353`,`seat`:`14A`}";
    ScriptedModel agent =
        new ScriptedModel()
            .calls(
                call("getCustomer", "{`email`:`me@example.com`}"),
                call("getWeather", "{city: 'Lisbon'}"))
            .calls("findFlights", "{`from`:`Heathrow`,`to`:`LIS`,`day`:`2027-03-12`}")
            .calls("getSeatMap", "{`flight`:`TP1353`}")
            .calls("bookSeat", booking)
            .says("You have window seat 14A on TP1353 at 08:05. Your reference is QX7R2M.");
    ScriptedModel repairer =
        new ScriptedModel()
            .calls("findFlights", "{`from`:`LHR`,`to`:`LIS`,`day`:`2027-03-12`}")
            .calls(call("holdSeat", "{`flight`:`TP1353`,`seat`:`14A`}"), call("bookSeat", booking));
    RepairScope scope =
        builder
            .policy(Policy.parse(POLICY))
            .repairModel(repairer)
            .sleeper(wait -> CompletableFuture.completedFuture(null))
            .build();
    scope
        .aiServices(Agent.class)
        .chatModel(agent)
        .tools(new Airline())
        .build()
        .book("Book me@example.com a morning flight from Heathrow to Lisbon on 2027-03-12");
    TraceWriter.flush(Core.of(scope).engine().listeners());
  }
}
