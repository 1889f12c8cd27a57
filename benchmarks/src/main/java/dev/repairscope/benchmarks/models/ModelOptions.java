package dev.repairscope.benchmarks.models;

import dev.langchain4j.model.chat.ChatModel;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.simulated.Profile;
import dev.repairscope.benchmarks.simulated.SimulatedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose the models and bound what they spend, as a picocli mixin. */
public final class ModelOptions {
  private static final String REPAIR_KEY = "REPAIR_API_KEY";
  private static final Duration FIRST_WAIT = Duration.ofSeconds(1);

  @Option(names = "--model", paramLabel = "NAME", description = "Default: the simulated model.")
  private @Nullable String model;

  @Option(
      names = "--provider",
      paramLabel = "KIND",
      description =
          "openai (default; any compatible server), ollama or anthropic. Its key is read from"
              + " OPENAI_API_KEY, OLLAMA_API_KEY or ANTHROPIC_API_KEY.")
  private @Nullable Provider provider;

  @Option(names = "--base-url", paramLabel = "URL", description = "Default: the provider's own.")
  private @Nullable String baseUrl;

  @Option(names = "--repair-model", paramLabel = "NAME", description = "Default: --model.")
  private @Nullable String repairModel;

  @Option(names = "--repair-provider", paramLabel = "KIND", description = "Default: --provider.")
  private @Nullable Provider repairProvider;

  @Option(names = "--repair-base-url", paramLabel = "URL", description = "Default: --base-url.")
  private @Nullable String repairBaseUrl;

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "Whose mistakes the simulated model makes: gpt-3.5 (default) or deepseek.")
  private @Nullable String profile;

  @Option(
      names = "--constrain-calls",
      description = "For models without tool calling: hold replies to a call by a JSON schema.")
  private boolean constrainCalls;

  @Option(
      names = "--temperature",
      paramLabel = "T",
      description = "Default: 0. 'none' sends no temperature, as reasoning models need.")
  private String temperature = "0";

  @Option(names = "--max-output", paramLabel = "N", description = "Tokens a reply. Default: 2048.")
  private int maxOutput = 2048;

  @Option(
      names = "--max-tokens",
      paramLabel = "N",
      description = "Stop once this command has spent N tokens. Saved replies are free.")
  private long maxTokens = Long.MAX_VALUE;

  @Option(
      names = "--save",
      paramLabel = "DIR",
      description = "Keep replies and results here. The same command again resumes.")
  private @Nullable Path save;

  /** The folder of {@code --save}. */
  public Optional<Path> saveFolder() {
    return Optional.ofNullable(save);
  }

  public Models build(long seed) {
    return build(seed, System.getenv(), FIRST_WAIT);
  }

  Models build(long seed, Map<String, String> environment, Duration firstWait) {
    if (maxTokens < 0 || maxOutput < 1) {
      throw new BadInputException("--max-tokens must be 0 or more, and --max-output 1 or more.");
    }
    saveFolder().ifPresent(ModelOptions::requireWritable);
    SpendingLimit limit = new SpendingLimit(maxTokens);
    if (model == null) {
      return simulated(seed, limit);
    }
    if (profile != null) {
      throw new BadInputException(
          "Give --model for a real model or --profile for the simulated one, not both.");
    }
    Sampling sampling = new Sampling(temperature(), (int) seed, maxOutput);
    Provider kind = Objects.requireNonNullElse(provider, Provider.OPENAI);
    Provider repairKind = Objects.requireNonNullElse(repairProvider, kind);
    Endpoint agent = endpoint(kind, baseUrl, model, kind.keyVariable, environment, sampling);
    Endpoint repair =
        endpoint(
            repairKind,
            repairBaseUrl == null && repairKind == kind ? baseUrl : repairBaseUrl,
            Objects.requireNonNullElse(repairModel, model),
            environment.containsKey(REPAIR_KEY) ? REPAIR_KEY : repairKind.keyVariable,
            environment,
            sampling);
    ChatModel playing = served(agent, limit, firstWait);
    ChatModel repairing = repair.equals(agent) ? playing : served(repair, limit, firstWait);
    return new Models(agent.model(), repair.model(), false, playing, repairing, playing);
  }

  private static Endpoint endpoint(
      Provider kind,
      @Nullable String url,
      String name,
      String keyVariable,
      Map<String, String> environment,
      Sampling sampling) {
    String key = environment.getOrDefault(keyVariable, "").strip();
    return new Endpoint(
        kind, url == null ? kind.usualUrl : url.strip(), name, keyVariable, key, sampling);
  }

  private ChatModel served(Endpoint endpoint, SpendingLimit limit, Duration firstWait) {
    ChatModel cached =
        new ReplyCache(
            limit.around(new ServedModel(endpoint, firstWait)),
            endpoint.identity(),
            save == null ? null : save.resolve("replies"));
    return constrainCalls ? new ConstrainedCalls(cached) : cached;
  }

  private Models simulated(long seed, SpendingLimit limit) {
    if (constrainCalls
        || Stream.of(provider, baseUrl, repairModel, repairProvider, repairBaseUrl)
            .anyMatch(Objects::nonNull)) {
      throw new BadInputException("The options of a real model need its name. Add --model NAME.");
    }
    String name = Objects.requireNonNullElse(profile, Profile.GPT_35.name());
    Profile chosen =
        Stream.of(Profile.GPT_35, Profile.DEEPSEEK)
            .filter(it -> it.name().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "--profile: there is no profile '" + name + "'. Use gpt-3.5 or deepseek."));
    ChatModel erring = limit.around(new SimulatedModel(chosen, seed));
    ChatModel flawless = limit.around(new SimulatedModel(Profile.FLAWLESS, seed));
    return new Models(chosen.name(), chosen.name(), true, erring, erring, flawless);
  }

  private @Nullable Double temperature() {
    if (temperature.equalsIgnoreCase("none")) {
      return null;
    }
    if (!temperature.matches("[0-2](\\.\\d+)?|\\.\\d+")) {
      throw new BadInputException(
          "--temperature: '" + temperature + "' is not a number from 0 to 2, or none.");
    }
    return Double.valueOf(temperature);
  }

  /** Before anything is spent, so that no reply is paid for and then lost. */
  private static void requireWritable(Path folder) {
    try {
      Files.delete(Files.createTempFile(Files.createDirectories(folder), "saving", ".partial"));
    } catch (IOException e) {
      throw new BadInputException(
          "--save: " + folder + " is not a folder that can be written (" + e + ").", e);
    }
  }
}
