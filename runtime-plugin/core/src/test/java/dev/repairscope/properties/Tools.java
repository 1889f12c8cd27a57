package dev.repairscope.properties;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.Effect;
import dev.repairscope.ToolEffect;

/** The world's tools as methods, of which some declare their effect. */
public final class Tools {
  private final World world;

  Tools(World world) {
    this.world = world;
  }

  @Tool
  public String getBalance(
      String account, int amount, @P(value = "A note", required = false) String memo)
      throws Exception {
    return world.run(new Call(Action.GET_BALANCE, account, amount, memo));
  }

  @Tool
  public String balanceOf(
      String account, int amount, @P(value = "A note", required = false) String memo)
      throws Exception {
    return world.run(new Call(Action.BALANCE_OF, account, amount, memo));
  }

  @Tool
  @ToolEffect(Effect.READ)
  public String readSwitch(
      String account, int amount, @P(value = "A note", required = false) String memo)
      throws Exception {
    return world.run(new Call(Action.READ_SWITCH, account, amount, memo));
  }

  @Tool
  @ToolEffect(Effect.IDEMPOTENT)
  public String setSwitch(
      String account, int amount, @P(value = "A note", required = false) String memo)
      throws Exception {
    return world.run(new Call(Action.SET_SWITCH, account, amount, memo));
  }

  @Tool
  public String pay(String account, int amount, @P(value = "A note", required = false) String memo)
      throws Exception {
    return world.run(new Call(Action.PAY, account, amount, memo));
  }

  @Tool
  public String payByWire(
      String account, int amount, @P(value = "A note", required = false) String memo)
      throws Exception {
    return world.run(new Call(Action.PAY_BY_WIRE, account, amount, memo));
  }

  @Tool
  @ToolEffect(Effect.WRITE)
  public String charge(
      String account, int amount, @P(value = "A note", required = false) String memo)
      throws Exception {
    return world.run(new Call(Action.CHARGE, account, amount, memo));
  }

  @Tool
  public String topUp(
      String account, int amount, @P(value = "A note", required = false) String memo)
      throws Exception {
    return world.run(new Call(Action.TOP_UP, account, amount, memo));
  }

  @Tool
  public String appendLine(
      String account, int amount, @P(value = "A note", required = false) String memo)
      throws Exception {
    return world.run(new Call(Action.APPEND_LINE, account, amount, memo));
  }

  @Tool
  public String getOrCreateInvoice(
      String account, int amount, @P(value = "A note", required = false) String memo)
      throws Exception {
    return world.run(new Call(Action.GET_OR_CREATE_INVOICE, account, amount, memo));
  }
}
