package dev.repairscope.internal.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.Subject;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.failure.Masker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each limit of what a run holds, at the limit and just past it. */
class BoundsTest {
  private final TreeRecorder tree = new TreeRecorder(() -> 0);
  private final TreeNode root = tree.beginAgent("ask", false, "Go", null);

  @Test
  void aTextIsWholeUpToItsLimit() {
    call("x".repeat(TreeRecorder.MAX_TEXT));
    call("x".repeat(TreeRecorder.MAX_TEXT + 1));

    assertThat(nodes().get(1).output()).hasSize(200_000).doesNotContain("cut");
    assertThat(nodes().get(2).output()).hasSizeLessThan(200_000).contains("cut");
  }

  @Test
  void theOldestNodeGoesPastTheirNumber() {
    IntStream.range(1, TreeRecorder.MAX_NODES).forEach(i -> call(""));
    assertThat(nodes()).hasSize(50_000).first().extracting(Node::id).isEqualTo(0);

    call("");
    assertThat(nodes()).hasSize(50_000).first().extracting(Node::id).isEqualTo(1);
  }

  @Test
  void resultsThatArriveAfterTheLastStepBeganCountToo() {
    String page = "x".repeat(TreeRecorder.MAX_TEXT);
    List<TreeNode> parallel =
        IntStream.range(0, 200)
            .mapToObj(i -> tree.beginCall(null, "read", "{}", root, null))
            .toList();

    parallel.forEach(step -> tree.end(step, Status.SUCCEEDED, page, TokenSums.NONE));

    assertThat(tree.snapshot().bytes())
        .isBetween(TreeRecorder.MAX_BYTES - Sizes.MEGABYTE, TreeRecorder.MAX_BYTES);
  }

  @Test
  void earlierTurnsTakeOnlyTheRoomThatIsLeft() {
    String page = "x".repeat(TreeRecorder.MAX_TEXT);
    TreeRecorder earlier = new TreeRecorder(() -> 0);
    for (int i = 0; i < 80; i++) {
      earlier.beginAgent("", false, page, null);
      call(page);
    }

    tree.prepend(earlier);

    assertThat(tree.snapshot().bytes()).isLessThanOrEqualTo(TreeRecorder.MAX_BYTES);
    assertThat(nodes()).map(Node::id).contains(-1, 0, 80).doesNotContain(-80);
  }

  @Test
  void eventsAreBoundedInNumberAndInBytes() {
    IntStream.range(0, EventLog.MAX_EVENTS).forEach(i -> tree.record(withheld(i, "{}")));
    assertThat(tree.snapshot().events()).hasSize(10_000).startsWith(withheld(0, "{}"));
    tree.record(withheld(0, "{}"));
    assertThat(tree.snapshot().events()).hasSize(10_000).startsWith(withheld(1, "{}"));

    RepairEvent huge = withheld(0, "x".repeat(4_000_000));
    IntStream.range(0, 100).forEach(i -> assertThat(tree.record(huge)).isSameAs(huge));
    assertThat(
            tree.snapshot().events().stream()
                .mapToLong(event -> 2L * event.subject().call().arguments().length())
                .sum())
        .isBetween(EventLog.MAX_BYTES / 2, EventLog.MAX_BYTES);
  }

  @Test
  void aReasonIsMaskedAndSafeToPrintWhoeverWroteIt() {
    tree.watch(List.of(), new Masker(List.of()));
    tree.beginCall(null, "login", "{\"password\":\"hunter2\"}", root, null);
    Subject subject = new Subject("run", 1, new ToolCall("read", "{}"));

    RepairEvent told =
        tree.record(new RepairEvent.Withheld(subject, "set a\u202Eb to hunter2, api_key=abc"));

    assertThat(told.reason()).isEqualTo("set a\\u202eb to ***, api_key=***");
  }

  @Test
  void aFullBacklogDropsHealthyRunsBeforeAnyOther() {
    Backlog backlog = new Backlog();
    long eighth = Backlog.MAX_BYTES / 8;
    Gap gap = Gap.NONE;
    for (int i = 0; i < 8; i++) {
      gap = gap.plus(backlog.add(i % 2 == 0, eighth, () -> new byte[0]));
    }
    assertThat(gap).isEqualTo(Gap.NONE);

    assertThat(backlog.add(true, 1, () -> new byte[0])).isEqualTo(new Gap(1, 0, 0));
    assertThat(backlog.add(false, 4 * eighth, () -> new byte[0])).isEqualTo(new Gap(4, 0, 0));
    assertThat(backlog.add(false, 1, () -> new byte[0])).isEqualTo(new Gap(0, 1, 0));
  }

  @Test
  void aFullFileIsFollowedByANewOne(@TempDir Path folder) throws IOException {
    TraceFile file = new TraceFile(folder, Clock.systemUTC());
    for (int i = 0; i < 64; i++) {
      file.append(new byte[1 << 20]);
    }
    assertThat(folder.toFile().list()).hasSize(1);

    file.append(new byte[1]);
    assertThat(folder.toFile().list()).hasSize(2);
  }

  private void call(String result) {
    tree.end(
        tree.beginCall(null, "read", "{}", root, null), Status.SUCCEEDED, result, TokenSums.NONE);
  }

  private List<Node> nodes() {
    return tree.snapshot().outline().nodes();
  }

  private static RepairEvent withheld(int node, String arguments) {
    return new RepairEvent.Withheld(
        new Subject("run", node, new ToolCall("read", arguments)), "no");
  }
}
