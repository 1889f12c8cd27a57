package dev.repairscope.properties;

import dev.repairscope.properties.Step.Ran;
import dev.repairscope.properties.Step.Result;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A step at which the two conversations differ, when all earlier steps were alike. */
record Divergence(Conversation stock, Conversation ours, int index) implements Finding {
  @Override
  public Scenario scenario() {
    return ours.scenario;
  }

  Step stockStep() {
    return stock.steps.get(index);
  }

  Step ourStep() {
    return ours.steps.get(index);
  }

  /** The rounds that have begun. The last one may have gone on past this step. */
  List<Round> rounds() {
    return ours.rounds.subList(0, (int) before(Step.Replied.class).count());
  }

  Round round() {
    return ours.rounds.get(Math.max(0, rounds().size() - 1));
  }

  <T extends Step> Stream<T> before(Class<T> type) {
    return ours.steps.stream().limit(index).filter(type::isInstance).map(type::cast);
  }

  /** The execution that both conversations have just seen fail, if it passes the test. */
  boolean follows(Predicate<Ran> test) {
    return index > 0
        && ours.steps.get(index - 1) instanceof Ran ran
        && ran.failed()
        && test.test(ran);
  }

  /** Whether we run a call that stands in this relation to the failure just before it. */
  boolean weRunAfterFailure(BiPredicate<Ran, Call> test) {
    return ourStep() instanceof Ran next && follows(failed -> test.test(failed, next.call()));
  }

  /** Whether both models are shown a result of the same call, and the two pass the test. */
  boolean resultsDiffer(BiPredicate<Result, Result> test) {
    return stockStep() instanceof Result theirs
        && ourStep() instanceof Result mine
        && theirs.id().equals(mine.id())
        && test.test(theirs, mine);
  }

  /** The call whose result we show at this step. */
  Asked answered() {
    String id = ((Result) ourStep()).id();
    return asked().filter(asked -> asked.id().equals(id)).findFirst().orElseThrow();
  }

  Stream<Asked> asked() {
    return rounds().stream().flatMap(round -> round.asked.stream());
  }

  /** Whether stock attempts a call of this reply that passes the test, and we do not. */
  boolean weSkip(Predicate<Asked> test) {
    return round().asks(asked -> test.test(asked) && stockAttempts(asked));
  }

  /**
   * Whether we take the agent's next call, or its model's turn, if only to find the window empty.
   */
  boolean weGoOn() {
    return ourStep() instanceof Step.Requested
        || (ourStep() instanceof Step.Ended ended && ended.isForEviction())
        || (ourStep() instanceof Ran ran && round().asks(asked -> asked.call().equals(ran.call())));
  }

  /** Whether both requests are under way and differ in more than the text of one result. */
  boolean historiesDiffer() {
    return isInRequest() && !resultsDiffer((theirs, mine) -> true);
  }

  /** Whether providers accept the request that this conversation makes at this step. */
  boolean isAccepted(Conversation conversation) {
    return History.isAccepted(conversation.rounds.get(rounds().size()).shown);
  }

  private boolean stockAttempts(Asked asked) {
    if (asked.form() == Asked.Form.SINGLE_QUOTES) {
      // Stock cannot read such a call, so its attempt shows as an error.
      return (stockThrows() && weGoOn())
          || resultsDiffer((theirs, mine) -> theirs.isError() && theirs.id().equals(asked.id()));
    }
    return stockStep() instanceof Ran ran && ran.call().equals(bound(asked));
  }

  boolean stockThrows() {
    return stockStep() instanceof Step.Ended ended && ended.thrown() != null;
  }

  boolean weThrow(Class<?> type) {
    return ourStep() instanceof Step.Ended ended && type.equals(ended.thrown());
  }

  private boolean isInRequest() {
    return Stream.of(stockStep(), ourStep())
        .allMatch(
            step ->
                step instanceof Step.Shown
                    || step instanceof Result
                    || step instanceof Step.Replied);
  }

  private static Call bound(Asked asked) {
    Call call = asked.call();
    return asked.form() == Asked.Form.MISSING_ACCOUNT
        ? new Call(call.action(), null, call.amount(), call.memo())
        : call;
  }

  @Override
  public String toString() {
    return "Stock has "
        + stockStep()
        + "\nwhere we have "
        + ourStep()
        + "\n"
        + Story.setting(scenario(), round())
        + Story.upTo("On stock", stock, index + 2)
        + Story.upTo("Through RepairScope", ours, index + 2);
  }
}
