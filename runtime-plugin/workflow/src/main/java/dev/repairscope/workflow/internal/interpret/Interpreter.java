package dev.repairscope.workflow.internal.interpret;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.workflow.WorkflowResult.Status;
import dev.repairscope.workflow.internal.expression.Expression;
import dev.repairscope.workflow.internal.expression.ExpressionException;
import dev.repairscope.workflow.internal.expression.Template;
import dev.repairscope.workflow.internal.expression.Values;
import dev.repairscope.workflow.internal.expression.Work;
import dev.repairscope.workflow.internal.plan.Action;
import dev.repairscope.workflow.internal.plan.Action.Ask;
import dev.repairscope.workflow.internal.plan.Action.Assign;
import dev.repairscope.workflow.internal.plan.Action.Branch;
import dev.repairscope.workflow.internal.plan.Action.Check;
import dev.repairscope.workflow.internal.plan.Action.Conclude;
import dev.repairscope.workflow.internal.plan.Action.ForEach;
import dev.repairscope.workflow.internal.plan.Action.Invoke;
import dev.repairscope.workflow.internal.plan.Action.Repeat;
import dev.repairscope.workflow.internal.plan.PendingCall;
import dev.repairscope.workflow.internal.plan.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs steps. It has no clock, randomness or policy: the same answers from its ports give the same
 * run, which is all that a replay or a durable core needs.
 */
public final class Interpreter {
  private static final long MAX_CHARACTERS = 32_000_000;

  private final State state;
  private final ToolPort tools;
  private final ModelPort model;
  private final int maxSteps;
  private final Work work = new Work();
  private String answer = "";
  private final Map<String, Integer> assigned = new HashMap<>();
  private Outcome.@Nullable Handling handling;
  private long characters;
  private boolean reviewed;

  public Interpreter(State state, ToolPort tools, ModelPort model, int maxSteps) {
    this.state = state;
    this.tools = tools;
    this.model = model;
    this.maxSteps = maxSteps;
  }

  /** Runs to the end. Without an {@code answer} step, the answer is the last result. */
  public Ending run() {
    try {
      while (!state.isDone()) {
        if (state.taken() >= maxSteps) {
          throw new Halt("the limit of " + maxSteps + " steps (workflow.max-steps) is reached");
        }
        state.take();
        handling = null;
        Optional<String> failure = attempt(state.next());
        if (failure.isPresent()) {
          Optional<List<Step>> revised = model.revise(state, failure.get());
          if (revised.isPresent()) {
            state.replace(revised.get());
          } else if (handling != null) {
            handle(handling, failure.get());
          } else {
            return new Ending(Status.FAILED, failure.get());
          }
        }
      }
      return new Ending(Status.COMPLETED, answer);
    } catch (Halt halt) {
      return new Ending(Status.LIMIT_REACHED, String.valueOf(halt.getMessage()));
    }
  }

  private Optional<String> attempt(Step step) {
    try {
      if (step.condition() != null) {
        decide(step, step.condition());
        return Optional.empty();
      }
      return perform(step, step.action(), state.variables());
    } catch (ExpressionException e) {
      if (work.isUsedUp()) {
        throw new Halt("the run's expressions are over their limit of work");
      }
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  private Optional<String> perform(Step step, Action action, Map<String, JsonNode> variables) {
    if (action instanceof Invoke invoke) {
      return call(
          step, new PendingCall(invoke, counted(invoke.arguments().evaluate(variables, work))));
    } else if (action instanceof Ask ask) {
      return accept(
          step,
          model.ask(state, Values.text(ask.question().evaluate(variables, work)), ask.type()));
    } else if (action instanceof Check check) {
      return check(step, check);
    } else if (action instanceof ForEach loop) {
      return unfold(step, loop);
    } else if (action instanceof Repeat loop) {
      unfold(step, loop);
    } else if (action instanceof Assign assign) {
      assign(step, assign);
    } else if (action instanceof Conclude conclusion) {
      answer = Values.text(conclusion.text().evaluate(variables, work));
      state.finish(step, Map.of(), -1, List.of());
    }
    return Optional.empty();
  }

  private void decide(Step step, Expression condition) {
    boolean holds = condition.holds(state.variables(), work);
    List<Step> chosen;
    if (step.action() instanceof Branch branch) {
      chosen =
          holds
              ? step.position().number("", branch.then())
              : step.position().number(".else", branch.otherwise());
    } else {
      chosen = holds ? List.of(step.doing(null, step.action())) : List.of();
    }
    state.finish(
        step.doing(null, new Check(holds ? condition : condition.negated(), null)),
        Map.of(),
        -1,
        chosen);
  }

  private Optional<String> call(Step step, PendingCall call) {
    if (!reviewed) {
      reviewed = true;
      Optional<List<Step>> revised = model.review(state, call);
      if (revised.isPresent()) {
        state.replace(revised.get());
        return Optional.empty();
      }
    }
    reviewed = false;
    return accept(step, tools.call(state, call));
  }

  private Optional<String> accept(Step step, Outcome outcome) {
    if (outcome.error() != null) {
      handling = outcome.handling();
      return Optional.of(outcome.error());
    }
    JsonNode result = outcome.result();
    answer = Values.text(result);
    count(answer.length());
    Map<String, JsonNode> values = new HashMap<>();
    step.outputs().forEach(name -> values.put(name, result));
    state.finish(step, values, outcome.node(), List.of());
    return Optional.empty();
  }

  /** Puts a failed call's on-error steps in its place. */
  private void handle(Outcome.Handling how, String error) {
    state.skip(how.step());
    Step step = state.next();
    if (!(step.action() instanceof Invoke call)) {
      throw new Halt("the step that failed has no on-error steps");
    }
    List<Step> steps = new ArrayList<>(step.position().numberOnError(call.onError()));
    Map<String, JsonNode> values = new HashMap<>(Map.of(Invoke.ERROR, TextNode.valueOf(error)));
    step.outputs().forEach(state::forget);
    if (!how.optional()) {
      step.outputs().forEach(name -> values.put(name, NullNode.getInstance()));
      steps.add(step.doing(null, Check.afterOnError(call, error)));
    }
    state.finish(step, values, -1, steps);
  }

  private Optional<String> check(Step step, Check check) {
    if (check.condition().holds(state.variables(), work)) {
      state.finish(step, Map.of(), -1, List.of());
      return Optional.empty();
    }
    String message =
        check.message() == null
            ? check.condition().source()
            : Values.text(check.message().evaluate(state.variables(), work));
    return Optional.of(check.isAfterOnError() ? message : "A check failed: " + message);
  }

  private void assign(Step step, Assign assign) {
    Map<String, JsonNode> visible = new HashMap<>(state.variables());
    Map<String, JsonNode> values = new LinkedHashMap<>();
    assign
        .values()
        .forEach(
            (name, template) -> {
              JsonNode value = template.evaluate(visible, work);
              // Nothing keeps the value that a name had before, so a list that grows counts once.
              int size = Values.weigh(value);
              count(size - Objects.requireNonNullElse(assigned.put(name, size), 0));
              values.put(name, value);
              visible.put(name, value);
            });
    state.finish(step, values, -1, List.of());
  }

  /** One pass, and then a loop over the items that are left. */
  private Optional<String> unfold(Step step, ForEach loop) {
    JsonNode items = loop.items().evaluate(state.variables(), work);
    if (!items.isArray()) {
      return Optional.of("A loop needs a list, but got " + Place.quote(Values.text(items)));
    }
    if (items.size() > loop.max()) {
      return Optional.of(
          "A loop got " + items.size() + " items, more than its max of " + loop.max());
    }
    List<Step> unfolded =
        new ArrayList<>(items.isEmpty() ? List.of() : step.position().numberPass(loop.body()));
    if (items.size() > 1) {
      JsonNode left = Values.rest(items);
      unfolded.add(
          step.doing(
                  goesOn(loop.until()),
                  new ForEach(
                      loop.item(), Template.literal(left), left.size(), loop.until(), loop.body()))
              .at(step.position().nextPass()));
    }
    state.finish(
        step, items.isEmpty() ? Map.of() : Map.of(loop.item(), items.get(0)), -1, unfolded);
    return Optional.empty();
  }

  private void unfold(Step step, Repeat loop) {
    List<Step> unfolded = new ArrayList<>(step.position().numberPass(loop.body()));
    if (loop.times() > 1) {
      unfolded.add(
          step.doing(goesOn(loop.until()), new Repeat(loop.times() - 1, loop.until(), loop.body()))
              .at(step.position().nextPass()));
    } else if (loop.until() != null) {
      unfolded.add(step.doing(null, new Check(loop.until(), null)));
    }
    state.finish(step, Map.of(), -1, unfolded);
  }

  private static @Nullable Expression goesOn(@Nullable Expression until) {
    return until == null ? null : until.negated();
  }

  private JsonNode counted(JsonNode value) {
    count(Values.text(value).length());
    return value;
  }

  private void count(int more) {
    characters += more;
    if (characters > MAX_CHARACTERS) {
      throw new Halt("the run's values are over the limit of " + MAX_CHARACTERS + " characters");
    }
  }
}
