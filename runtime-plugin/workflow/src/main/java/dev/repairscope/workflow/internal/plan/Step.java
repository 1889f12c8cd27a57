package dev.repairscope.workflow.internal.plan;

import dev.repairscope.internal.policy.Place;
import dev.repairscope.workflow.internal.expression.Expression;
import dev.repairscope.workflow.internal.expression.Template;
import dev.repairscope.workflow.internal.plan.Action.Ask;
import dev.repairscope.workflow.internal.plan.Action.Assign;
import dev.repairscope.workflow.internal.plan.Action.Branch;
import dev.repairscope.workflow.internal.plan.Action.Check;
import dev.repairscope.workflow.internal.plan.Action.Conclude;
import dev.repairscope.workflow.internal.plan.Action.ForEach;
import dev.repairscope.workflow.internal.plan.Action.Invoke;
import dev.repairscope.workflow.internal.plan.Action.Repeat;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step of a workflow. Immutable.
 *
 * @param condition null if the step always runs
 * @param owners the numbers of the permissions that bind it; none unless a patch touched it
 */
public record Step(
    Place place,
    @Nullable Expression condition,
    Action action,
    List<Integer> owners,
    Position position) {

  /** A step as it was written. */
  public Step(Place place, @Nullable Expression condition, Action action) {
    this(place, condition, action, List.of(), Position.NONE);
  }

  public Step at(Position other) {
    return new Step(place, condition, action, owners, other);
  }

  /** A step that stands for a part of this one. */
  public Step doing(@Nullable Expression newCondition, Action newAction) {
    return new Step(place, newCondition, newAction, owners, position);
  }

  public Step ownedBy(List<Integer> more) {
    return more.isEmpty()
        ? this
        : new Step(
            place,
            condition,
            action,
            Stream.concat(owners.stream(), more.stream()).distinct().toList(),
            position);
  }

  /** The steps directly inside this one. */
  public List<Step> children() {
    if (action instanceof Branch branch) {
      return Stream.concat(branch.then().stream(), branch.otherwise().stream()).toList();
    }
    if (action instanceof ForEach loop) {
      return loop.body();
    }
    if (action instanceof Invoke call) {
      return call.onError();
    }
    return action instanceof Repeat loop ? loop.body() : List.of();
  }

  /** This step and all inside it. */
  public Stream<Step> all() {
    return Stream.concat(Stream.of(this), children().stream().flatMap(Step::all));
  }

  /** The tools that it and the steps inside it call, as they are written. */
  public Stream<String> tools() {
    return all()
        .flatMap(
            step -> step.action instanceof Invoke call ? Stream.of(call.tool()) : Stream.empty());
  }

  /** The condition that ends a loop early. */
  public @Nullable Expression until() {
    return action instanceof ForEach loop
        ? loop.until()
        : action instanceof Repeat loop ? loop.until() : null;
  }

  /** The expressions that it evaluates as it starts, leaving out the steps inside it. */
  public Stream<Expression> expressions() {
    Stream<Expression> own = Stream.empty();
    if (action instanceof Invoke call) {
      own = call.arguments().expressions();
    } else if (action instanceof Assign assign) {
      own = assign.values().values().stream().flatMap(Template::expressions);
    } else if (action instanceof Ask ask) {
      own = ask.question().expressions();
    } else if (action instanceof Check check) {
      own =
          Stream.concat(
              Stream.of(check.condition()),
              Stream.ofNullable(check.message()).flatMap(Template::expressions));
    } else if (action instanceof ForEach loop) {
      own = loop.items().expressions();
    } else if (action instanceof Conclude answer) {
      own = answer.text().expressions();
    }
    return Stream.concat(Stream.ofNullable(condition), own);
  }

  /** The names that earlier steps must have set for it to start. */
  public Set<String> inputs() {
    Set<String> names = new LinkedHashSet<>(condition == null ? Set.of() : condition.names());
    if (action instanceof Assign assign) {
      Set<String> own = new HashSet<>();
      assign
          .values()
          .forEach(
              (name, value) -> {
                value
                    .expressions()
                    .flatMap(read -> read.names().stream())
                    .filter(read -> !own.contains(read))
                    .forEach(names::add);
                own.add(name);
              });
    } else {
      expressions().forEach(expression -> names.addAll(expression.names()));
    }
    return names;
  }

  /** The names that it sets, leaving out the steps inside it. */
  public Set<String> outputs() {
    if (action instanceof Invoke call && call.as() != null) {
      return Set.of(call.as());
    }
    if (action instanceof Assign assign) {
      return assign.values().keySet();
    }
    if (action instanceof ForEach loop) {
      return Set.of(loop.item());
    }
    return action instanceof Ask ask ? Set.of(ask.as()) : Set.of();
  }

  /** Every name that it or a step inside it reads. */
  public Set<String> reads() {
    Set<String> names = new LinkedHashSet<>();
    all()
        .forEach(
            step -> {
              Expression until = step.until();
              names.addAll(step.inputs());
              names.addAll(until == null ? Set.of() : until.names());
            });
    return names;
  }

  /** Every name that it or a step inside it sets. */
  public Set<String> binds() {
    return all().flatMap(step -> step.outputs().stream()).collect(Collectors.toSet());
  }
}
