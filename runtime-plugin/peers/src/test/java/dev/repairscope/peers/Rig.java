package dev.repairscope.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.message.ChatMessage;
import dev.repairscope.Policy;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.PeerJudged;
import dev.repairscope.RepairEvent.PeerJudged.Verdict;
import dev.repairscope.RepairListener;
import dev.repairscope.RepairScope;
import dev.repairscope.RunReport;
import dev.repairscope.internal.langchain4j.Messages;
import dev.repairscope.testing.ScriptedModel;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A scope that remembers what it hears, a clock that is moved by hand, and three adders. */
final class Rig implements RepairListener {
  static final String PAPER = "peers: {method: paper}";

  final List<RepairEvent> events = Collections.synchronizedList(new ArrayList<>());
  final List<RunReport> reports = Collections.synchronizedList(new ArrayList<>());
  final Adder a = new Adder();
  final Adder b = new Adder();
  final Adder c = new Adder();
  final RepairScope scope;
  volatile Instant now = Instant.EPOCH;

  interface Assistant {
    String chat(String message);
  }

  Rig(String policy) {
    InstantSource time = () -> now;
    scope =
        RepairScope.builder()
            .policy(Policy.parse(policy))
            .listener(this)
            .clock(time.withZone(ZoneOffset.UTC))
            .sleeper(wait -> CompletableFuture.completedFuture(null))
            .build();
  }

  PeerGroup.Builder group(Peer... peers) {
    PeerGroup.Builder builder = PeerGroup.builder(scope, "add");
    Stream.of(peers).forEach(builder::peer);
    return builder;
  }

  PeerGroup.Builder three() {
    return group(Peer.model("a", a), Peer.model("b", b), Peer.model("c", c));
  }

  /** Asks for so many sums, and returns how many were answered wrongly or not at all. */
  static int ask(PeerGroup group, int tasks) {
    int wrong = 0;
    for (int task = 0; task < tasks; task++) {
      try {
        wrong += group.ask(task + "+1").equals(String.valueOf(task + 1)) ? 0 : 1;
      } catch (ReviewFailedException e) {
        wrong++;
      }
    }
    return wrong;
  }

  /** Asks until the peer is in this state, and returns how many tasks that took. */
  static int askUntil(PeerGroup group, String peer, PeerState state) {
    int tasks = 0;
    while (group.state(peer) != state) {
      assertThat(++tasks).as("tasks until %s is %s", peer, state).isLessThan(500);
      ask(group, 1);
    }
    return tasks;
  }

  static String lastText(ScriptedModel model) {
    List<ChatMessage> messages = model.lastRequest().messages();
    return Messages.textOf(messages.get(messages.size() - 1));
  }

  /** Has an agent make each call of the group's tool in one run, and returns the last result. */
  String call(PeerGroup group, String... arguments) {
    ScriptedModel model = new ScriptedModel();
    Stream.of(arguments).forEach(each -> model.calls("add", each));
    scope
        .aiServices(Assistant.class)
        .chatModel(model)
        .tools(group.asTool("Adds"))
        .build()
        .chat("go");
    return lastText(model);
  }

  List<PeerJudged> judged() {
    return events.stream()
        .filter(PeerJudged.class::isInstance)
        .map(PeerJudged.class::cast)
        .toList();
  }

  List<Verdict> verdicts() {
    return judged().stream().map(PeerJudged::verdict).toList();
  }

  RunReport lastReport() {
    return reports.get(reports.size() - 1);
  }

  int reviews() {
    return a.reviews.get() + b.reviews.get() + c.reviews.get();
  }

  @Override
  public void onEvent(RepairEvent event) {
    events.add(event);
  }

  @Override
  public void onRun(RunReport report) {
    reports.add(report);
  }
}
