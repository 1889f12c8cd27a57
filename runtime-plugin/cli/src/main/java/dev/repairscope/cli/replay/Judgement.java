package dev.repairscope.cli.replay;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.repairscope.RepairEvent;
import dev.repairscope.Tier;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.cli.replay.ReplayedCall.Prediction;
import dev.repairscope.internal.arguments.Reading;
import dev.repairscope.internal.engine.AgentCall;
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
    if (!call.failed()) {
      return ofSuccess().stream().toList();
    }
    Prediction verdict = ofFailure();
    if (verdict != Prediction.REPAIRED) {
      return List.of(finding(verdict, detail(verdict)));
    }
    List<ReplayedCall> findings = new ArrayList<>();
    findings.add(
        new ReplayedCall(call, verdict, detail(verdict), savings.takeOver(playback.followed())));
    // The agent met these too, one precondition after another.
    playback.followed().stream()
        .filter(later -> later.failed() && !later.byRepair())
        .forEach(later -> findings.add(new ReplayedCall(later, verdict, "by the repair above", 0)));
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
    boolean sameArguments =
        call.node().input().isBlank()
            || playback
                .firstRequest()
                .map(ToolExecutionRequest::arguments)
                .equals(Optional.of(site.sent().arguments()));
    return sameArguments && answer.notedResult().resultText().equals(call.node().output())
        ? Optional.empty()
        : Optional.of(
            finding(Prediction.HEALTHY_CHANGED, "its arguments or its result would differ"));
  }

  private boolean isToolAsSent() {
    return site.call().tool().name().equals(call.tool());
  }

  private Prediction ofFailure() {
    List<RecordedCall> followed = playback.followed();
    boolean succeeded = answer.kind().succeeded();
    if (playback.leftRecording()) {
      boolean failedAlike =
          followed.stream().anyMatch(later -> later.node().output().equals(call.node().output()));
      return failedAlike ? Prediction.CONTRADICTED : Prediction.UNKNOWN;
    }
    if (!followed.isEmpty()) {
      boolean worked = succeeded && !followed.get(followed.size() - 1).failed();
      return worked ? Prediction.REPAIRED : Prediction.CONTRADICTED;
    }
    if (playback.promptTokens() > 0) {
      return Prediction.NEEDS_MODEL;
    }
    return succeeded ? Prediction.UNNOTICED : Prediction.LEFT_TO_AGENT;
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
      case CONTRADICTED -> calls + ", and that failed in the recording" + ending();
      case UNKNOWN -> calls + ", which the recording does not show";
      case NEEDS_MODEL ->
          "%s asks the repair model, with about %d input tokens"
              .formatted(tiers, playback.promptTokens());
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
    return new ReplayedCall(call, verdict, detail, 0);
  }
}
