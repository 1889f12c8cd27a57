package dev.repairscope.cli.replay;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.repairscope.RepairEvent;
import dev.repairscope.Tier;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.cli.replay.ReplayedCall.Prediction;
import dev.repairscope.internal.arguments.Reading;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.engine.AgentCall;
import dev.repairscope.internal.engine.Answer;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.langchain4j.AnsweredCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares what the interceptor did with one call to what the recording shows. */
record Judgement(
    RecordedCall call,
    AgentCall site,
    AnsweredCall answer,
    Playback playback,
    List<RepairEvent> events) {

  List<ReplayedCall> findings(Savings savings) {
    if (!call.wentWrong()) {
      return ofSuccess()
          .map(
              found ->
                  found.verdict() == Prediction.MISFIT_NORMALIZED
                      ? found.saving(savings.ofNormalizing(call))
                      : found)
          .stream()
          .toList();
    }
    Prediction verdict = ofFailure();
    ReplayedCall finding = finding(verdict, detail(verdict));
    if (verdict != Prediction.REPAIRED) {
      return List.of(finding);
    }
    List<ReplayedCall> findings =
        new ArrayList<>(List.of(finding.saving(savings.takeOver(call, playback.followed()))));
    // The agent met these too, one precondition after another.
    playback.followed().stream()
        .filter(later -> later.wentWrong() && !later.byRepair())
        .forEach(
            later ->
                findings.add(
                    new ReplayedCall(
                        later,
                        verdict,
                        "by the repair above",
                        finding.rule(),
                        TokenSums.NONE,
                        List.of())));
    return findings;
  }

  private Optional<ReplayedCall> ofSuccess() {
    if (answer.kind().isNotice()) {
      return Optional.of(finding(Prediction.WITHHELD, reasons(RepairEvent.Withheld.class)));
    }
    if (!site.call().fits()) {
      return Optional.of(finding(Prediction.MISFIT_REFUSED, reasons(RepairEvent.Failed.class)));
    }
    if (!reasons(RepairEvent.Failed.class).isEmpty()) {
      return Optional.of(
          finding(Prediction.HEALTHY_CHANGED, "a rule takes its result for a failure"));
    }
    String normalized = reasons(RepairEvent.Normalized.class);
    if (!(site.call().reading() instanceof Reading.Valid) || !isToolAsSent()) {
      return Optional.of(finding(Prediction.MISFIT_NORMALIZED, normalized));
    }
    if (!answer.note().isEmpty() && events.isEmpty()) {
      return Optional.of(finding(Prediction.NOTED, answer.note()));
    }
    boolean sameArguments =
        call.node().input().isBlank()
            || playback
                .firstRequest()
                .map(ToolExecutionRequest::arguments)
                .equals(Optional.of(site.sent().arguments()));
    return sameArguments && answer.notedResult().resultText().equals(call.output())
        ? Optional.empty()
        : Optional.of(
            finding(Prediction.HEALTHY_CHANGED, "its arguments or its result would differ"));
  }

  private boolean isToolAsSent() {
    return site.call().tool().name().equals(call.sent().tool());
  }

  private Prediction ofFailure() {
    List<RecordedCall> followed = playback.followed();
    if (playback.leftRecording()) {
      return Prediction.UNKNOWN;
    }
    if (followed.isEmpty() && !playback.prompts().isEmpty()) {
      return Prediction.NEEDS_MODEL;
    }
    if (followed.isEmpty()) {
      return answer.kind().succeeded() ? Prediction.UNNOTICED : Prediction.LEFT_TO_AGENT;
    }
    boolean verified = answer.kind() == Answer.Kind.ALREADY_DONE;
    if (!verified
        && (!answer.kind().succeeded() || followed.get(followed.size() - 1).wentWrong())) {
      return playback.tookShortcut() ? Prediction.UNKNOWN : Prediction.CONTRADICTED;
    }
    return playback.tookShortcut() ? Prediction.LIKELY : Prediction.REPAIRED;
  }

  private String detail(Prediction verdict) {
    String tiers =
        events.stream()
            .flatMap(e -> e instanceof RepairEvent.Started s ? Stream.of(s.tier()) : Stream.empty())
            .distinct()
            .map(Tier::name)
            .collect(Collectors.joining(", then "));
    String calls =
        (tiers.isEmpty() ? "normalized, it" : tiers)
            + " runs "
            + String.join(", then ", playback.ran());
    return switch (verdict) {
      case REPAIRED -> calls;
      case LIKELY -> calls + ", which worked after a vain try by the agent";
      case CONTRADICTED ->
          calls
              + ", and that failed in the recording"
              + (playback.prompts().isEmpty() ? "" : "; then the repair model is asked")
              + ending();
      case UNKNOWN -> calls + ", which the recording does not show";
      case NEEDS_MODEL ->
          "%s asks the repair model, with about %d input tokens"
              .formatted(tiers, playback.prompts().get(0).input());
      case UNNOTICED -> "the result has no error flag, and no rule matches it";
      default ->
          reasons(RepairEvent.Unrepaired.class) + reasons(RepairEvent.Withheld.class) + ending();
    };
  }

  private String ending() {
    return answer.abort() == null ? "" : "; the run would end here";
  }

  private String reasons(Class<? extends RepairEvent> kind) {
    return events.stream().filter(kind::isInstance).map(RepairEvent::reason).findFirst().orElse("");
  }

  private ReplayedCall finding(Prediction verdict, String detail) {
    return new ReplayedCall(
        call,
        verdict,
        detail,
        playback.prompts().isEmpty() ? "" : rule(),
        TokenSums.NONE,
        playback.prompts());
  }

  /** The failure rule that matches, or else the tier that the tool's own settings open. */
  private String rule() {
    Tool tool = site.call().tool();
    String tier =
        events.stream()
            .flatMap(e -> e instanceof RepairEvent.Started s ? Stream.of(s.tier()) : Stream.empty())
            .reduce((before, after) -> after)
            .map(Tier::name)
            .orElse("");
    return Optional.ofNullable(site.call().fits() ? playback.classify(tool) : null)
        .map(Failure::match)
        .map(match -> tool.name() + ", the rule at " + match.rule().place())
        .orElse(tool.name() + " at " + tier);
  }
}
