package dev.repairscope.cli;

import static dev.repairscope.cli.ChatLogs.chat;
import static dev.repairscope.cli.ChatLogs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.Policy;
import dev.repairscope.cli.suggest.Suggester;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicySuggestTest {
  @TempDir Path folder;

  @Test
  void aRemedyTakesItsValuesFromTheCallAndTheErrorAndWorksOnNewOnes() throws IOException {
    String steps =
        "ship {`order`:`A-#`} !> Invoice INV#7 is open; settle {`invoice`:`INV#7`,`for`:`A-#`,`share`:0.50} -> ok;"
            + " ship {`order`:`A-#`} -> sent";

    String policy = suggested(steps, 3);

    assertThat(policy)
        .contains(
            "- message: '^Invoice (?<value1>\\S+?) is open$'",
            "{\"for\":\"${args.order}\",\"invoice\":\"${match.value1}\",\"share\":0.5}",
            "3 times in 3 runs");
    assertThat(
            policy
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#")))
        .containsExactly("version: 1", "tools:", "\"ship\":", "failures:");
    assertThat(replayed(policy, steps.replace("#", "42"))).contains("1  repaired");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pay {} !> Gateway timed out; check {} -> ok; pay {} -> paid",
        "pay {} !> No address; setAddress {`street`:`Elm Street`} -> ok; pay {} -> paid",
        "pay {} !> No address; setAddress {`zip`:90210} -> ok; pay {} -> paid",
        "pay {} !> Log in; login {`password`:`hunter2`} -> ok; pay {} -> paid",
        "pay {} !> Log in; login {`user`:`u#`} -> ok; pay {} -> paid",
        "pay {} !> Log in; login {} -> ok; pay {} !> Log in",
        "pay {} !> Log in; I have now; login {} -> ok; pay {} -> paid",
        "pay {`n`:1} !> Too little; login {} -> ok; pay {`n`:2} -> paid",
      })
  void noRemedyComesOfWeakEvidenceOrOfOneUsersValues(String steps) throws IOException {
    String policy = suggested(steps, 5);

    assertThat(Policy.parse(Suggester.accepted(policy)).warnings()).isEmpty();
    assertThat(policy).contains("- message:").doesNotContain("remedy:", "hunter2", "Elm", "90210");
  }

  @Test
  void twoRunsGiveARuleButNoRemedyAndOneGivesNeither() throws IOException {
    String steps = "pay {} !> Log in; login {} -> ok; pay {} -> paid";

    assertThat(suggested(steps, 2)).contains("- message:", "may-call").doesNotContain("remedy:");
    assertThat(suggested(steps, 1)).doesNotContain("#? -");
  }

  @Test
  void statusCodesAreToldApartAndSecretsLeftOut() throws IOException {
    String policy =
        suggested("get {} !> HTTP 503 for token=abc#; get {} !> HTTP 404 for token=abc#", 2);

    assertThat(policy)
        .containsOnlyOnce("kind: transient")
        .contains("HTTP 503")
        .doesNotContain("abc", "404");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "it's (not) [ready] \\d+ $1 ${args.x} 100%s",
        "Not ready, sorry\nmode: observe\n",
        "Not\u2028ready\u0085 \u001b[2J \u202e 😀 über",
        "{`error`: `no \\`door #\\` here`}",
      })
  void recordedTextStaysTextInThePolicy(String text) throws IOException {

    String steps = "go {} !> " + text + "; fix {} -> ok; go {} -> gone";

    String policy = suggested(steps, 3);

    assertThat(policy).doesNotContain("\u001b", "\u202e", "\nmode");
    assertThat(replayed(policy, steps.replace("#", "9"))).contains("1  repaired");
  }

  @Test
  void anExistingPolicyIsNotOverwritten() throws IOException {
    String mine = write(folder, "mine.yaml", "version: 1");

    Invocation refused =
        Invocation.of("policy", "suggest", write(folder, "log.jsonl", chat()), "-o", mine);

    assertThat(refused.exit()).isEqualTo(1);
    assertThat(Path.of(mine)).hasContent("version: 1");
  }

  /**
   * From so many conversations with these steps, in which # stands for the conversation's number.
   */
  private String suggested(String steps, int conversations) throws IOException {
    String[] chats =
        IntStream.rangeClosed(1, conversations)
            .mapToObj(number -> chat(steps.replace("#", "" + number).split("; ", -1)))
            .toArray(String[]::new);
    return Invocation.of("policy", "suggest", write(folder, "log.jsonl", chats)).out();
  }

  private String replayed(String policy, String steps) throws IOException {
    String log = write(folder, "new.jsonl", chat(steps.split("; ", -1)));
    Invocation replayed =
        Invocation.of(
            "trace", "replay", log, "--policy", write(folder, "p.yaml", policy), "--accept-draft");
    return replayed.out() + replayed.err() + policy;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "No address for Jane Doe (jane@example.org)|No address for Bob (bob@example.com)",
        "Jane has no address|Bob has no address",
        "Cannot run insert into orders values ('Jane')|Cannot run update stock set n = n - 1",
        "Batch failed: SQL [select 1 from jane], locked|Batch failed: SQL [delete from bob where a = ?], locked",
        "No session at http://jane.example.org:8080/a?b=c|No session at https://bob.example.org/",
        "Cannot open /home/jane/notes|Cannot open /srv/bob.txt",
        "{`customer`:`jane`,`error`:`no address`}|{ `error` : `no address`, `customer`:`bob`}"
      })
  void aRuleHoldsNoValueEvenIfItNeverVaried(String seen, String other) throws IOException {
    String steps = "find {`name`:`Jane`} -> ok; ship {} !> %s; prepare {} -> ok; ship {} -> sent";

    String policy = suggested(steps.formatted(seen), 3);

    assertThat(policy).doesNotContainIgnoringCase("jane");
    assertThat(replayed(policy, steps.formatted(other))).contains("1  repaired");
  }

  @Test
  void aLostAnswerIsNeverSaidToHaveHadNoEffect() throws IOException {
    assertThat(suggested("pay {} !> Gateway timed out; pay {} -> paid", 5))
        .contains("`key` and `verify`")
        .doesNotContain("no-effect");
  }

  @Test
  void aResultThatSaysNoIsNoticedWhateverItsWords() throws IOException {
    String policy =
        suggested(
            "ship {} -> {`success`:false,`message`:`Held`}; prepare {} -> ok; ship {} -> sent", 3);

    assertThat(
            replayed(
                policy,
                "ship {} -> {`success`: false,`message`:`Gone`}; prepare {} -> ok; ship {} -> sent"))
        .contains("1  left to the agent");
  }

  @Test
  void replayingADraftAsItStandsSaysThatItDoesNothing() throws IOException {
    String draft =
        write(folder, "p.yaml", suggested("ship {} !> Held; prepare {} -> ok; ship {} -> sent", 3));

    Invocation replayed =
        Invocation.of("trace", "replay", folder.resolve("log.jsonl").toString(), "--policy", draft);

    assertThat(replayed.out()).contains("0  repaired");
    assertThat(replayed.err()).contains("--accept-draft");
  }

  @Test
  void aRemedyCreatesTheFolderOfThePathInAnError() throws IOException {
    String steps =
        "save {`path`:`/srv/u#/a.txt`} !> ENOENT: open '/srv/u#/a.txt'; mkdir {`path`:`/srv/u#`} -> ok; save {`path`:`/srv/u#/a.txt`} -> ok";

    String policy = suggested(steps, 3);

    assertThat(policy).doesNotContain("/srv");
    assertThat(replayed(policy, steps.replace("#", "9/my files"))).contains("1  repaired");
  }

  @Test
  void aRemedyLeavesOutHowTheAgentLookedAround() throws IOException {
    String steps =
        "ship {} !> Held; getOrder {`id`:`A-#`} -> held; release {} -> ok; ship {} -> sent";

    assertThat(replayed(suggested(steps, 3), steps.replace("#", "9")))
        .contains("1  repaired", "FULL runs release {}, then ship");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "insert into orders values (?) violates foreign key constraint \"%s\"\n  Detail: Key (id)=(#)",
        "could not execute statement [insert into orders]; constraint [%s]",
        "Duplicate entry 'u#' for key '%s'"
      })
  void aRemedyForOneConstraintDoesNotRunForAnother(String error) throws IOException {
    String steps =
        "ship {} !> " + error.replace("; ", ", ") + "; register {} -> ok; ship {} -> sent";

    String policy = suggested(steps.formatted("orders_fk_1"), 3);

    assertThat(replayed(policy, steps.formatted("orders_fk_1"))).contains("1  repaired");
    assertThat(replayed(policy, steps.formatted("orders_fk_2"))).contains("0  repaired");
  }

  @Test
  void aHealthyResultThatNamesAConstraintIsNoFailure() throws IOException {
    String steps = "sql {} -> Error: violates constraint 'fk_1'; register {} -> ok; sql {} -> done";
    String unflagged = chat(steps.split("; ")).replace(",\"is_error\":false", "");

    String policy =
        Invocation.of("policy", "suggest", write(folder, "log.jsonl", unflagged.repeat(3))).out();

    assertThat(policy).contains("- result:", "fk_1");
    assertThat(replayed(policy, "sql {} -> orders has constraint 'fk_1'")).contains("0  healthy");
  }

  @Test
  void aRuleThatWouldChangeNothingIsNotDrafted() throws IOException {
    assertThat(suggested("findPatient {} !> No record, diagnosis diabetes", 3))
        .contains("effect: read")
        .doesNotContain("diabetes");
  }
}
