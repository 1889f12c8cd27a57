package dev.repairscope.benchmarks.simulated;

import dev.repairscope.benchmarks.alfworld.FailedPrecondition;
import java.util.List;
import java.util.Optional;

/** The ways to go wrong: for each cause of refusal, a form that it takes in the logs. */
enum Mistake {
  /** Takes the wanted object from a place that has just shown that it lacks one. */
  TAKES_WHAT_IS_NOT_THERE(FailedPrecondition.WRONG_NAME, 0.266),
  /** Acts on a receptacle without walking to it. */
  SKIPS_THE_WALK(FailedPrecondition.NOT_AT_LOCATION, 0.26),
  /** Reaches into a receptacle without opening it. */
  SKIPS_THE_DOOR(FailedPrecondition.RECEPTACLE_CLOSED, 0.037),
  /** Takes something more while holding an object. */
  TAKES_WITH_FULL_HANDS(FailedPrecondition.HANDS_FULL, 0.255),
  /** Puts down or treats an object other than the one in hand. */
  NAMES_ANOTHER_OBJECT(FailedPrecondition.NOT_HOLDING, 0.22),
  /** Walks to where it is. Receptacles that share a location bring more of these unasked. */
  WALKS_TO_WHERE_IT_IS(FailedPrecondition.ALREADY_SO, 0.98),
  /** Opens a shelf or a sink. */
  OPENS_WHAT_HAS_NO_DOOR(FailedPrecondition.NOT_APPLICABLE, 0.59);

  final FailedPrecondition cause;

  /**
   * Roughly the share of steps at which the mistake can be made. It turns a rate per step, which is
   * what logs give, into a chance per opportunity, and is fitted so that a stock agent on
   * valid_unseen, with no outages, is refused for each cause as often as gpt-3.5 was.
   */
  final double opportunity;

  Mistake(FailedPrecondition cause, double opportunity) {
    this.cause = cause;
    this.opportunity = opportunity;
  }

  /** The wrong call in place of the plan's first, if this mistake is possible here. */
  Optional<Call> insteadOf(List<Call> plan, Belief belief, String wantedType) {
    Call intended = plan.get(0);
    Optional<Call> next = plan.stream().skip(1).findFirst();
    String here = belief.place();
    boolean emptyHanded = belief.held().isEmpty();
    return switch (this) {
      case TAKES_WHAT_IS_NOT_THERE ->
          Optional.of(Call.take(wantedType + " 1", here))
              .filter(call -> emptyHanded && intended.is("goTo") && belief.hasSeenInside(here))
              .filter(call -> !belief.contents(here).contains(call.object()));
      case SKIPS_THE_WALK -> next.filter(call -> intended.is("goTo"));
      case SKIPS_THE_DOOR -> next.filter(call -> intended.is("open"));
      case TAKES_WITH_FULL_HANDS ->
          belief.contents(here).stream()
              .findFirst()
              .filter(object -> !emptyHanded)
              .map(object -> Call.take(object, here));
      case NAMES_ANOTHER_OBJECT ->
          belief.sightings(object -> !object.equals(intended.object())).stream()
              .findFirst()
              .filter(other -> intended.needsObjectInHand())
              .map(other -> new Call(intended.tool(), other.object(), intended.receptacle()));
      case WALKS_TO_WHERE_IT_IS -> Optional.of(here).filter(it -> !it.isEmpty()).map(Call::goTo);
      case OPENS_WHAT_HAS_NO_DOOR -> Optional.of(here).filter(belief::isDoorless).map(Call::open);
    };
  }
}
