package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.engine.Compensation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one invocation's chat history true: each call with the arguments that ran, exactly one
 * result for it, and word of any rollback. Thread-safe.
 */
final class Transcript {
  private final List<Exchange> round = new ArrayList<>();
  private final Map<String, List<Exchange>> roundById = new HashMap<>(2);
  private final List<Undoable> undoable = new ArrayList<>(0);
  private final Set<Exchange> outdated = new LinkedHashSet<>(0);
  private List<ToolExecutionRequest> open = List.of();

  private final List<History.Edit> lastingEdits = new ArrayList<>(0);
  private CompletableFuture<Void> replyStored = CompletableFuture.completedFuture(null);
  private @Nullable AiMessage reply;
  private List<ChatMessage> lastRound = List.of();
  private @Nullable UserMessage question;
  private boolean hasSignedReplies;
  private CompletableFuture<Void> nextBegins = new CompletableFuture<>();
  private volatile boolean abandoned;

  /** An execution that succeeded, and the agent's call that it was for. */
  record Undoable(
      Exchange exchange,
      ToolExecutionRequest request,
      ToolExecutionResult result,
      Compensation compensation) {}

  synchronized void replied(AiMessage latest) {
    if (!abandoned) {
      reply = latest;
      open = latest.toolExecutionRequests();
      lastRound = List.of();
      hasSignedReplies |= latest.thinking() != null || !latest.attributes().isEmpty();
    }
  }

  /** The latest reply and its results, from the end of its round until the next reply. */
  synchronized List<ChatMessage> lastRound() {
    return lastRound;
  }

  /** The user's message as the invocation's first request had it. */
  synchronized Optional<UserMessage> question(List<ChatMessage> request) {
    if (question == null && reply == null) {
      request.stream()
          .filter(UserMessage.class::isInstance)
          .forEach(message -> question = (UserMessage) message);
    }
    return Optional.ofNullable(question);
  }

  /** The exchange of this very call, if a client has delivered it twice under one id. */
  synchronized Optional<Exchange> earlierCopyOf(Exchange exchange) {
    return round.size() == 1 || !History.hasId(exchange.sent())
        ? Optional.empty()
        : roundById.getOrDefault(exchange.sent().id(), List.of()).stream()
            .takeWhile(other -> !other.equals(exchange))
            .filter(other -> isSameCall(other.sent(), exchange.sent()))
            .findFirst();
  }

  /** Stores a reply that has calls, unless the run has ended and nobody would answer them. */
  synchronized CompletableFuture<Void> storeReply(Supplier<CompletableFuture<Void>> store) {
    if (abandoned) {
      return CompletableFuture.completedFuture(null);
    }
    replyStored = store.get();
    return replyStored;
  }

  /** Whether the latest reply has calls that are not yet answered, or the run has ended early. */
  synchronized boolean awaitsResults() {
    return !open.isEmpty() || abandoned;
  }

  synchronized boolean hasOpenRound() {
    return !round.isEmpty();
  }

  synchronized void returnedImmediately() {
    round.forEach(Exchange::returnedImmediately);
  }

  /** The edits that each later request needs again, for use by the thread that builds it. */
  List<History.Edit> lastingEdits() {
    return lastingEdits;
  }

  Exchange begin(ToolExecutionRequest request) {
    Exchange exchange = new Exchange(this, request);
    CompletableFuture<Void> awaited;
    synchronized (this) {
      round.add(exchange);
      roundById.computeIfAbsent(request.id(), id -> new ArrayList<>(1)).add(exchange);
      awaited = nextBegins;
      nextBegins = new CompletableFuture<>();
    }
    awaited.complete(null);
    return exchange;
  }

  /** Done when each call of the reply that equals this one and stands before it is over. */
  @SuppressWarnings("ReferenceEquality")
  synchronized CompletableFuture<Void> allOver(ToolExecutionRequest request) {
    List<Exchange> begun =
        round.stream().filter(exchange -> exchange.sent().equals(request)).toList();
    boolean isInReply = open.stream().anyMatch(call -> call == request);
    if (isInReply
        && begun.size()
            <= open.stream().takeWhile(call -> call != request).filter(request::equals).count()) {
      // An earlier one was handed to another thread, which has not yet started on it.
      return nextBegins.thenCompose(begins -> allOver(request));
    }
    return CompletableFuture.allOf(
        begun.stream().map(Exchange::over).toArray(CompletableFuture<?>[]::new));
  }

  boolean isAbandoned() {
    return abandoned;
  }

  /**
   * The exchange of each request, or null for one that never began. Ids may be null and two calls
   * equal, and a stream may announce a call with other text than its final reply has.
   */
  @SuppressWarnings("ReferenceEquality")
  synchronized List<@Nullable Exchange> match(List<ToolExecutionRequest> requests) {
    if (requests.size() == 1 && round.size() == 1 && round.get(0).sent() == requests.get(0)) {
      return new ArrayList<>(round);
    }
    List<@Nullable Exchange> matched = new ArrayList<>(Collections.nCopies(requests.size(), null));
    List<Exchange> left = new ArrayList<>(round);
    pair(requests, matched, left, (sent, request) -> sent == request);
    pair(requests, matched, left, ToolExecutionRequest::equals);
    pair(requests, matched, left, Transcript::isSameCall);
    pair(requests, matched, left, (sent, request) -> Objects.equals(sent.id(), request.id()));
    return matched;
  }

  /** The tool whose failure in this round calls for a rollback. */
  synchronized Optional<String> failedTool() {
    for (Exchange exchange : round) {
      if (exchange.answer() != null && Objects.requireNonNull(exchange.answer()).kind().failed()) {
        return Optional.of(exchange.ran().name());
      }
    }
    return Optional.empty();
  }

  synchronized void mayUndo(Undoable execution) {
    undoable.add(execution);
  }

  /**
   * Drops the latest execution of this tool with these arguments, or else its latest for this
   * exchange.
   */
  synchronized void spare(Exchange exchange, String tool, @Nullable String arguments) {
    latestUndoable(tool, execution -> areSame(execution.request.arguments(), arguments))
        .or(() -> latestUndoable(tool, execution -> execution.exchange.equals(exchange)))
        .ifPresent(index -> undoable.remove(index.intValue()));
  }

  private Optional<Integer> latestUndoable(String tool, Predicate<Undoable> matches) {
    return Stream.iterate(undoable.size() - 1, index -> index >= 0, index -> index - 1)
        .filter(
            index ->
                undoable.get(index).request.name().equals(tool)
                    && matches.test(undoable.get(index)))
        .findFirst();
  }

  synchronized List<Undoable> takeUndoable() {
    List<Undoable> taken = List.copyOf(undoable);
    undoable.clear();
    return taken;
  }

  synchronized void rolledBack(Undoable execution, String notice) {
    execution.exchange.rolledBack(execution.result, notice);
    if (execution.exchange.stored() != null) {
      outdated.add(execution.exchange);
    }
  }

  /** Ends the round. If it was abandoned first, its calls have their results already. */
  synchronized History.Edit closeRound() {
    List<ToolExecutionRequest> sent =
        open.isEmpty() && !abandoned ? round.stream().map(Exchange::sent).toList() : open;
    List<ToolExecutionRequest> ran = new ArrayList<>(sent.size());
    List<ToolExecutionResultMessage> results = new ArrayList<>(sent.size());
    List<@Nullable Exchange> exchanges = match(sent);
    Map<String, List<ToolExecutionRequest>> keptById = new HashMap<>();
    for (int index = 0; index < sent.size(); index++) {
      ToolExecutionRequest call = sent.get(index);
      List<ToolExecutionRequest> kept =
          keptById.computeIfAbsent(call.id(), id -> new ArrayList<>(1));
      if (History.hasId(call) && kept.stream().anyMatch(earlier -> isSameCall(earlier, call))) {
        continue;
      }
      kept.add(call);
      Exchange exchange = exchanges.get(index);
      ran.add(exchange == null ? History.wellFormed(call) : exchange.ran());
      results.add(exchange == null ? History.notRun(call) : exchange.store());
    }
    if (hasSignedReplies && !results.isEmpty()) {
      appendRollbacks(results);
    }
    if (reply != null && !ran.isEmpty()) {
      lastRound = new ArrayList<>(results.size() + 1);
      lastRound.add(
          ran.equals(sent) ? reply : reply.toBuilder().toolExecutionRequests(ran).build());
      lastRound.addAll(results);
    }
    open = List.of();
    round.clear();
    roundById.clear();
    return new History.Edit(sent, ran, results, takeReplacements());
  }

  /**
   * Ends the invocation early: no further tool starts, and no result comes later. History is mended
   * under this lock, so that word of a rollback cannot overtake the result that it replaces.
   */
  synchronized void abandon(Consumer<History.Edit> mendHistory) {
    abandoned = true;
    replyStored.whenComplete(
        (stored, error) -> {
          synchronized (this) {
            mendHistory.accept(closeRound());
          }
        });
  }

  /** A provider may refuse signed thinking once anything before it has changed. */
  private void appendRollbacks(List<ToolExecutionResultMessage> results) {
    if (!outdated.isEmpty()) {
      String notices =
          outdated.stream().map(Exchange::takeRollbacks).collect(Collectors.joining("; "));
      ToolExecutionResultMessage last = results.get(results.size() - 1);
      results.set(
          results.size() - 1,
          History.copy(last).contents(Results.noted(last.contents(), notices)).build());
      outdated.clear();
    }
  }

  private List<History.Replacement> takeReplacements() {
    if (outdated.isEmpty()) {
      return List.of();
    }
    List<History.Replacement> replacements =
        outdated.stream()
            .map(
                exchange ->
                    new History.Replacement(
                        Objects.requireNonNull(exchange.stored()), exchange.store()))
            .toList();
    outdated.clear();
    return replacements;
  }

  private static void pair(
      List<ToolExecutionRequest> requests,
      List<@Nullable Exchange> matched,
      List<Exchange> left,
      BiPredicate<ToolExecutionRequest, ToolExecutionRequest> same) {
    for (int index = 0; index < requests.size() && !left.isEmpty(); index++) {
      for (int other = 0; matched.get(index) == null && other < left.size(); other++) {
        if (same.test(left.get(other).sent(), requests.get(index))) {
          matched.set(index, left.remove(other));
        }
      }
    }
  }

  private static boolean isSameCall(ToolExecutionRequest one, ToolExecutionRequest other) {
    return Objects.equals(one.id(), other.id())
        && Objects.equals(one.name(), other.name())
        && areSame(one.arguments(), other.arguments());
  }

  /** Whether two calls' arguments differ at most in how their JSON is written. */
  private static boolean areSame(@Nullable String one, @Nullable String other) {
    return Objects.equals(one, other)
        || ArgumentJson.parse(one)
            .flatMap(
                first -> ArgumentJson.parse(other).map(second -> ArgumentJson.same(first, second)))
            .orElse(false);
  }
}
