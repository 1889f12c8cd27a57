package dev.repairscope.workflow.internal.resume;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.effect.MemoryLedger;
import dev.repairscope.internal.effect.Undo;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.Run;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.workflow.internal.plan.Definition;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How far a workflow has come, so that running it again resumes it. Every result up to its last
 * effect is reused, since a read that is made again would see that effect. Later reads are made
 * again, since what stopped the workflow may have been mended.
 *
 * <p>A method that finds that the workflow must not go on throws a {@link Refusal}.
 */
public final class Progress {
  private static final Logger LOG = LoggerFactory.getLogger(Progress.class);

  // What the head begins with. A step, or for CLOSED the reason, follows.
  private static final String BEGUN = "begun ";
  private static final String FINISHED = "finished ";
  private static final String CLOSED = "closed ";

  /** A run has its results whole, and needs no durable ledger. No value here refers to its key. */
  private static final Map<Run, Map<Instance, Progress>> OF_RUNS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Core core;
  private final Definition workflow;
  private final Entries entries;
  private final boolean named;
  private final Map<String, Checkpoint> results = new HashMap<>();
  private final Set<String> unsaved = new LinkedHashSet<>();

  /** The effects that have finished and were not compensated, by step. */
  private final Map<String, String> effects = new LinkedHashMap<>();

  private String head = "";
  private String lastEffect = "";
  private boolean hasRunBefore;
  private boolean resuming;
  private @Nullable String obstacle;

  private Progress(Core core, Definition workflow, Entries entries, boolean named) {
    this.core = core;
    this.workflow = workflow;
    this.entries = entries;
    this.named = named;
  }

  /**
   * Returns the progress of a workflow that has an id or is run for an agent. Hold its lock while
   * it runs.
   */
  public static Progress of(
      Core core, Agent agent, Definition workflow, JsonNode input, @Nullable String id) {
    String conversation = agent.conversationId();
    Instance instance =
        id != null
            ? Instance.named(id, workflow, input)
            : Instance.within(
                conversation == null ? "run" : "conversation " + conversation, workflow, input);
    return OF_RUNS
        .computeIfAbsent(agent.run(), run -> new ConcurrentHashMap<>())
        .computeIfAbsent(
            instance,
            unused ->
                new Progress(
                    core,
                    workflow,
                    new Entries(
                        id == null && conversation == null ? new MemoryLedger() : core.ledger(),
                        core,
                        instance),
                    id != null));
  }

  /** Begins a run from the workflow's first step. */
  public void open() {
    String before = entries.start();
    obstacle = null;
    try {
      head = entries.open().orElse("");
    } catch (RuntimeException e) {
      obstacle = unreachable(e);
      return;
    }
    if (!before.equals(entries.start())) {
      results.clear();
    }
    unsaved.clear();
    effects.clear();
    lastEffect = "";
    hasRunBefore = !head.isEmpty();
    resuming = hasRunBefore;
    if (!entries.isSameWork()) {
      obstacle = "it was begun with other steps or inputs, and has made a write";
    } else if (head.startsWith(CLOSED)) {
      obstacle = head.substring(CLOSED.length());
    }
  }

  /** Returns what this step gave in an earlier run, if it is not to run again. */
  public Optional<Checkpoint> recall(String step, Checkpoint.Request request, boolean acts) {
    if (obstacle != null) {
      throw refuse(obstacle);
    }
    if (!resuming) {
      return Optional.empty();
    }
    Optional<Checkpoint> earlier =
        Optional.ofNullable(results.get(step)).or(() -> inLedger(() -> entries.find(step)));
    if (earlier.isPresent()
        ? !earlier.get().request().equals(request)
        : acts && !mayHaveRun(step)) {
      throw refuse(
          "step " + step + " is not as the ledger remembers it, and a write after it may have run");
    }
    resuming = !head.equals(FINISHED + mark(step)) && !mayHaveRun(step);
    earlier.ifPresent(checkpoint -> results.put(step, checkpoint));
    return earlier;
  }

  /**
   * Whether an unfinished run with that other input has made this write at this step, and nothing
   * has undone it.
   */
  public boolean wasMadeWith(JsonNode input, Agent agent, String step, Call write) {
    Entries other = of(core, agent, workflow, input, null).entries;
    return inLedger(() -> other.peek(step, text -> !text.startsWith(CLOSED)))
        .filter(made -> made.request().effect().equals(Checkpoint.Request.of(write).effect()))
        .isPresent();
  }

  /** Whether a run began this step, and did not learn how it ended. */
  public boolean mayHaveRun(String step) {
    return head.equals(BEGUN + mark(step));
  }

  /** Records that an effect is about to run. Of several runs that come to it, only one goes on. */
  public void begin(String step) {
    if (!isClosed()) {
      inLedger(this::save);
      if (!mayHaveRun(step)) {
        setHead(BEGUN + mark(step));
        dropRefusal(step);
      }
    }
  }

  /** Keeps the result of a step that changed nothing. It is stored only if an effect follows. */
  public void keep(String step, Checkpoint result) {
    results.put(step, result);
    unsaved.add(step);
  }

  /** Records an effect, and returns what must be run if it is compensated. */
  public Consumer<Undo> finished(String step, String call, Checkpoint result) {
    keep(step, result);
    stands(step, call);
    quietly(this::save);
    return reliesOn(step, call);
  }

  /** Notes an effect, whoever made it, and returns what must be run if it is compensated. */
  public Consumer<Undo> reliesOn(String step, String call) {
    effects.put(step, call);
    String start = entries.start();
    return undo -> compensated(start, step, undo);
  }

  /** Notes an effect of this run or of an earlier one. */
  public void stands(String step, String call) {
    effects.put(step, call);
    lastEffect = step;
  }

  /** Records that the effect which was begun is known not to have finished. */
  public void failed() {
    if (!isClosed()) {
      quietly(() -> setHead(lastEffect.isEmpty() ? null : FINISHED + mark(lastEffect)));
    }
  }

  /** Records, before on-error steps write, that the finished steps may no longer hold. */
  public void closeForOnError(String call) {
    if (!isClosed()) {
      setHead(CLOSED + "its on-error steps called " + call + ". Before that, " + standing());
    }
  }

  /** Forgets a workflow that has completed, unless it has an id. */
  public void completed() {
    if (!named) {
      quietly(this::forget);
    }
  }

  /** Whether the run was stopped here, and no repair can help. */
  public boolean hasRefused() {
    return obstacle != null;
  }

  public boolean isResuming() {
    return resuming;
  }

  public boolean isClosed() {
    return head.startsWith(CLOSED);
  }

  /** Stops the run, and returns the reason to be thrown. */
  public Refusal refuse(String reason) {
    obstacle = reason;
    return new Refusal(
        Refusal.Reach.LADDER,
        (head.isEmpty() ? "the workflow stops" : "the workflow does not resume")
            + ", because "
            + reason);
  }

  /**
   * An earlier run may have kept this step's refusal, which must not pass for the outcome of the
   * new attempt.
   */
  private void dropRefusal(String step) {
    results.remove(step);
    if (hasRunBefore) {
      inLedger(() -> entries.remove(step));
    }
  }

  private synchronized void compensated(String start, String step, Undo undo) {
    if (!head.isEmpty() && start.equals(entries.start()) && effects.remove(step) != null) {
      // While a step's outcome is unknown, starting anew could repeat it.
      if (undo == Undo.UNKNOWN || (head.startsWith(BEGUN) && !mayHaveRun(lastEffect))) {
        effects.put("", "a write with an unknown outcome");
      }
      quietly(
          effects.isEmpty()
              ? this::forget
              : () -> setHead(CLOSED + "a part of it was compensated. Of the rest, " + standing()));
    }
  }

  private String standing() {
    return effects.isEmpty()
        ? "no write had finished"
        : "these writes had finished: " + Texts.cut(String.join(", ", effects.values()), 2_000);
  }

  private boolean save() {
    for (Iterator<String> steps = unsaved.iterator(); steps.hasNext(); steps.remove()) {
      String step = steps.next();
      entries.put(step, Objects.requireNonNull(results.get(step)));
    }
    return true;
  }

  private void forget() {
    if (!head.isEmpty()) {
      setHead(null);
      results.keySet().forEach(entries::remove);
    }
    results.clear();
  }

  private void setHead(@Nullable String text) {
    if (!inLedger(() -> entries.setHead(text))) {
      throw refuse("another run of it has gone on in the meantime");
    }
    head = Objects.requireNonNullElse(text, "");
  }

  /** A step in a fixed length, since a ledger may cut long texts. */
  private static String mark(String step) {
    return Long.toString(UUID.nameUUIDFromBytes(step.getBytes(UTF_8)).getLeastSignificantBits());
  }

  /** Does work that needs the ledger, and stops the run if that cannot be reached. */
  public <T> T inLedger(Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw refuse(unreachable(e));
    }
  }

  /** What has happened stands, recorded or not. The head then still says that it may have. */
  private void quietly(Runnable work) {
    String before = obstacle;
    try {
      work.run();
    } catch (RuntimeException e) {
      LOG.warn("A workflow's progress could not be recorded", e);
      obstacle = before;
    }
  }

  private static String unreachable(RuntimeException cause) {
    LOG.warn("The ledger cannot be reached, so a workflow stops", cause);
    return "the ledger cannot be reached";
  }
}
