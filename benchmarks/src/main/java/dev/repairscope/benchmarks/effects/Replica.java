package dev.repairscope.benchmarks.effects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.repairscope.Ledger;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.jdbc.JdbcLedger;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** A JVM whose agents pay every order that they are handed, until it is killed. */
record Replica(Process process, String name) {
  private static final String DATABASE = "REPAIRSCOPE_RACE_DATABASE";
  private static final int AGENTS = 3;

  interface Payer {
    String pay(String arguments);
  }

  static Replica start(String name, int port, String database) throws IOException {
    ProcessBuilder java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Xmx256m",
                "-Dhttp.agent=" + name,
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-cp",
                System.getProperty("java.class.path"),
                Replica.class.getName(),
                name,
                String.valueOf(port))
            .redirectError(Redirect.INHERIT);
    java.environment().put(DATABASE, database);
    return new Replica(java.start(), name);
  }

  void awaitReady() throws IOException {
    if (process.inputReader(UTF_8).readLine() == null) {
      throw new IllegalStateException(name + " ended before it was ready; its error is above");
    }
  }

  boolean isUserAgent(String header) {
    return header.startsWith(name + " ");
  }

  /** Whether this replica made the entry. Its name is in the memo of each of its payments. */
  boolean made(Ledger.Entry entry) {
    return entry.call().arguments().contains('"' + name + '"');
  }

  public static void main(String[] arguments) throws Exception {
    int port = Integer.parseInt(arguments[1]);
    Policy policy = PaymentTools.keyed("once-per: application");
    Ledger ledger = JdbcLedger.of(DatabaseOption.pool(requireNonNull(System.getenv(DATABASE))));
    ChatModel model =
        new ChatModel() {
          @Override
          public ChatResponse doChat(ChatRequest request) {
            AiMessage reply =
                request.messages().get(request.messages().size() - 1) instanceof UserMessage asked
                    ? AiMessage.from(ScriptedModel.call("pay", asked.singleText()))
                    : AiMessage.from("done");
            return ChatResponse.builder().aiMessage(reply).build();
          }
        };
    Payer payer =
        RepairScope.builder()
            .policy(policy)
            .ledger(ledger)
            .build()
            .aiServices(Payer.class)
            .chatModel(model)
            .tools(new PaymentTools(port, 1))
            .build();
    // This connects, and in the first four replicas races to create the tables.
    ledger.unknown();
    Loopback.send(port, "GET", "/payments/ORD-0");
    System.out.println("ready");
    Callable<Boolean> agent =
        () -> {
          for (Loopback.Reply next = Loopback.send(port, "POST", "/next");
              next.status() == 200;
              next = Loopback.send(port, "POST", "/next")) {
            payer.pay(
                "{`orderId`:`ORD-%s`,`cents`:4000,`memo`:`%s`}"
                    .formatted(next.body(), arguments[0]));
          }
          return true;
        };
    ExecutorService threads = Executors.newFixedThreadPool(AGENTS);
    try {
      for (Future<Boolean> result : threads.invokeAll(Collections.nCopies(AGENTS, agent))) {
        result.get();
      }
    } finally {
      threads.shutdown();
    }
  }
}
