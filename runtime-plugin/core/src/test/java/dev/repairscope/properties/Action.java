package dev.repairscope.properties;

import dev.repairscope.Effect;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The tools of the model world, with what each one really does. */
enum Action {
  GET_BALANCE("getBalance", Effect.READ),
  BALANCE_OF("balanceOf", Effect.READ),
  READ_SWITCH("readSwitch", Effect.READ),
  SET_SWITCH("setSwitch", Effect.IDEMPOTENT),
  PAY("pay", Effect.WRITE),
  PAY_BY_WIRE("payByWire", Effect.WRITE),
  CHARGE("charge", Effect.WRITE),
  TOP_UP("topUp", Effect.WRITE),
  APPEND_LINE("appendLine", Effect.WRITE),
  GET_OR_CREATE_INVOICE("getOrCreateInvoice", Effect.WRITE),
  BOOK("book", Effect.WRITE),
  CANCEL_BOOKING("cancelBooking", Effect.WRITE);

  /** The tools that every service has. Bookings come only with compensation. */
  static final List<Action> USUAL =
      Stream.of(values()).takeWhile(action -> action != BOOK).toList();

  final String tool;
  final Effect effect;

  Action(String tool, Effect effect) {
    this.tool = tool;
    this.effect = effect;
  }

  static Optional<Action> named(String tool) {
    return Stream.of(values()).filter(action -> action.tool.equals(tool)).findFirst();
  }

  /** Whether its method in {@link Tools} has {@code @ToolEffect}. */
  boolean isAnnotated() {
    return this == READ_SWITCH || this == SET_SWITCH || this == CHARGE;
  }

  boolean isNamedLikeARead() {
    return this == GET_BALANCE || this == READ_SWITCH;
  }
}
