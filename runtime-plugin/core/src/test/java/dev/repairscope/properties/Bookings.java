package dev.repairscope.properties;

import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.service.AiServices;

/** A tool that can be undone. All use of compensation is here, since older releases lack it. */
public final class Bookings {

  private final World world;

  private Bookings(World world) {
    this.world = world;
  }

  static void addTo(AiServices<?> service, World world) {
    service.tools(new Bookings(world)).compensateOnToolErrors(true);
  }

  @Tool
  public String book(String account, int amount, @P(value = "A note", required = false) String memo)
      throws Exception {
    return world.run(new Call(Action.BOOK, account, amount, memo));
  }

  @CompensateFor("book")
  public void cancelBooking(String account, int amount, String memo) throws Exception {
    world.run(new Call(Action.CANCEL_BOOKING, account, amount, memo));
  }
}
