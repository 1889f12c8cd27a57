package dev.repairscope.cli.trace;

import dev.repairscope.cli.suggest.Suggester;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code policy suggest}: the policy goes to standard output or to a new file. */
@Command(
    name = "suggest",
    description =
        "Drafts a policy from traces or chat logs. Each suggestion is a comment until you accept it.")
public final class SuggestCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private Logs logs = new Logs();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the policy to this file, which must not exist yet.")
  private @Nullable Path output;

  @Override
  public Integer call() {
    Suggester suggester = new Suggester();
    if ((output != null && !isFree(output)) || !logs.readContent(suggester::learn)) {
      return Logs.BAD_INPUT;
    }
    if (output != null) {
      return logs.write(output, suggester.yaml()) ? 0 : Logs.BAD_INPUT;
    }
    spec.commandLine().getOut().print(suggester.yaml());
    return 0;
  }

  /** An existing file may be a policy that is in use. */
  private boolean isFree(Path file) {
    return logs.canWrite(file)
        && (!Files.exists(file) || logs.fail(file + " exists already; name a new file"));
  }
}
