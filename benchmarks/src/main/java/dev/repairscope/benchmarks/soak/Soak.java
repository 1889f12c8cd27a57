package dev.repairscope.benchmarks.soak;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairListener;
import dev.repairscope.RunFailedException;
import dev.repairscope.RunReport;
import dev.repairscope.cli.log.TraceReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Flow;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plays runs in every mode, in batches, and checks each batch once all of its work has stopped. */
final class Soak implements RepairListener, AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  enum Way {
    SYNC,
    STREAM,
    FUTURE,
    PUBLISHER,
    CANCELLED_FUTURE,
    CANCELLED_PUBLISHER,
    STREAM_NEVER_STARTED,
    PUBLISHER_NEVER_READ
  }

  /** What must never happen. */
  enum Violation {
    EFFECT_REPEATED,
    BUDGET_EXCEEDED,
    INVALID_MEMORY,
    RUN_DID_NOT_END,
    UNEXPECTED_EXCEPTION,
    UNRECORDED_GAP_IN_TRACES
  }

  private final ExecutorService callers;
  private final ThreadPoolExecutor workers = (ThreadPoolExecutor) Executors.newCachedThreadPool();
  private final Path traces = Files.createTempDirectory("soak-traces");
  private final Shop shop = new Shop(this, workers, traces);
  private final LongAdder untraced = new LongAdder();
  private final Map<Violation, LongAdder> violations = new ConcurrentHashMap<>();
  private final Map<String, LongAdder> seen = new ConcurrentHashMap<>();
  private final long seed;
  private final int largeEvery;

  Soak(int threads, long seed, int largeEvery) throws IOException {
    this.largeEvery = largeEvery;
    this.callers = Executors.newFixedThreadPool(threads);
    this.seed = seed;
    workers.setKeepAliveTime(1, TimeUnit.SECONDS);
  }

  void play(int firstId, int runs) throws InterruptedException, IOException {
    Map<Integer, Customer> customers = new HashMap<>();
    List<Callable<Object>> tasks = new ArrayList<>();
    for (int id = firstId; id < firstId + runs; id++) {
      int run = id;
      Customer customer = new Customer(id, seed, id % largeEvery == 0);
      customers.put(id, customer);
      tasks.add(Executors.callable(() -> play(run, customer)));
    }
    callers.invokeAll(tasks);
    awaitQuiet();
    customers.forEach(
        (id, customer) -> {
          check(Violation.EFFECT_REPEATED, customer.repeatedAnEffect());
          check(Violation.BUDGET_EXCEEDED, customer.repairCalls.get() > Customer.REPAIR_CALLS);
          check(Violation.INVALID_MEMORY, !customer.hasValidMemory());
          shop.close(id);
        });
    shop.forgetUnknownWrites();
    checkTraces();
  }

  Map<String, Long> violations() {
    return Stream.of(Violation.values())
        .collect(
            Collectors.toMap(
                violation -> violation.name().toLowerCase(Locale.ROOT),
                violation -> violations.getOrDefault(violation, new LongAdder()).sum(),
                Long::sum,
                TreeMap::new));
  }

  /** How often each event and ending came, which shows that the soak reached them. */
  Map<String, Long> seen() {
    Map<String, Long> counts = new TreeMap<>();
    seen.forEach((name, count) -> counts.put(name, count.sum()));
    return counts;
  }

  /** Live threads, without the soak's own workers, which come and go with the load. */
  int threads() {
    return ManagementFactory.getThreadMXBean().getThreadCount() - workers.getPoolSize();
  }

  @Override
  public void onEvent(RepairEvent event) {
    count("event " + event.getClass().getSimpleName());
  }

  @Override
  public void onRun(RunReport report) {
    count("run " + report.outcome());
    untraced.increment();
  }

  @Override
  public void close() throws IOException {
    callers.shutdown();
    workers.shutdown();
    Files.delete(traces);
  }

  private void play(int id, Customer customer) {
    try {
      start(id, customer).get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    } catch (TimeoutException | InterruptedException e) {
      check(Violation.RUN_DID_NOT_END, true);
    } catch (ExecutionException | RuntimeException e) {
      Throwable error = e instanceof ExecutionException && e.getCause() != null ? e.getCause() : e;
      count("thrown " + error.getClass().getSimpleName());
      check(Violation.UNEXPECTED_EXCEPTION, !(error instanceof RunFailedException));
    }
  }

  private CompletableFuture<?> start(int id, Customer customer) {
    Shop.Assistant assistant = shop.open(id, customer);
    String text = "Complete order-" + id;
    return switch (Way.values()[id % Way.values().length]) {
      case SYNC -> CompletableFuture.completedFuture(assistant.chat(id, text));
      case STREAM -> {
        CompletableFuture<ChatResponse> done = new CompletableFuture<>();
        assistant.stream(id, text)
            .onCompleteResponse(done::complete)
            .onError(done::completeExceptionally)
            .start();
        yield done;
      }
      case FUTURE -> assistant.future(id, text);
      case PUBLISHER -> new Reader(assistant.publisher(id, text), Long.MAX_VALUE).done;
      case CANCELLED_FUTURE -> {
        CompletableFuture<String> answer = assistant.future(id, text);
        yield CompletableFuture.anyOf(customer.midway, answer)
            .thenRunAsync(() -> answer.cancel(true), workers);
      }
      case CANCELLED_PUBLISHER -> {
        Reader reader = new Reader(assistant.publisher(id, text), Long.MAX_VALUE);
        yield CompletableFuture.anyOf(customer.midway, reader.done)
            .thenCompose(reached -> reader.subscription)
            .thenAcceptAsync(Flow.Subscription::cancel, workers);
      }
      case STREAM_NEVER_STARTED -> CompletableFuture.completedFuture(assistant.stream(id, text));
      case PUBLISHER_NEVER_READ -> new Reader(assistant.publisher(id, text), 0).subscription;
    };
  }

  /** Cancelled and abandoned runs say nothing when their last task ends, so the pool is watched. */
  private void awaitQuiet() throws InterruptedException {
    long completed = -1;
    while (workers.getActiveCount() > 0 || workers.getCompletedTaskCount() != completed) {
      completed = workers.getCompletedTaskCount();
      Thread.sleep(100);
    }
  }

  /** Each run that ended must be in the traces or counted in a gap. The files are then deleted. */
  private void checkTraces() throws IOException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!shop.flushTraces() && Instant.now().isBefore(deadline)) {
      count("slow flushes of the traces");
    }
    for (Path file : TraceReader.files(traces)) {
      try (MappingIterator<JsonNode> lines =
          new ObjectMapper().readerFor(JsonNode.class).readValues(file.toFile())) {
        lines.forEachRemaining(
            line -> {
              long lost = line.at("/gap/healthy").asLong() + line.at("/gap/troubled").asLong();
              if (line.has("gap")) {
                seen.computeIfAbsent("traces lost", unused -> new LongAdder()).add(lost);
              } else {
                count(line.path("content").asBoolean() ? "traces whole" : "traces without texts");
              }
              untraced.add(line.has("gap") ? -lost : -1);
            });
      }
      Files.delete(file);
    }
    check(Violation.UNRECORDED_GAP_IN_TRACES, untraced.sumThenReset() != 0);
  }

  private void check(Violation violation, boolean happened) {
    if (happened) {
      violations.computeIfAbsent(violation, unused -> new LongAdder()).increment();
    }
  }

  private void count(String name) {
    seen.computeIfAbsent(name, unused -> new LongAdder()).increment();
  }

  private static final class Reader implements Flow.Subscriber<String> {
    final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
    final CompletableFuture<Void> done = new CompletableFuture<>();

    Reader(Flow.Publisher<String> publisher, long demand) {
      if (demand > 0) {
        subscription.thenAccept(subscribed -> subscribed.request(demand));
      }
      publisher.subscribe(this);
    }

    @Override
    public void onSubscribe(Flow.Subscription subscribed) {
      subscription.complete(subscribed);
    }

    @Override
    public void onNext(String part) {}

    @Override
    public void onError(Throwable error) {
      done.completeExceptionally(error);
    }

    @Override
    public void onComplete() {
      done.complete(null);
    }
  }
}
