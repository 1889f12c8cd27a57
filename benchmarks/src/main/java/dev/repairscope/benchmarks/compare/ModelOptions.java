package dev.repairscope.benchmarks.compare;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.simulated.Profile;
import dev.repairscope.benchmarks.simulated.SimulatedModel;
import java.time.Duration;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose the model, as a picocli mixin. */
final class ModelOptions {
  private static final String KEY_VARIABLE = "OPENAI_API_KEY";

  @Option(
      names = "--base-url",
      paramLabel = "URL",
      description = "An OpenAI-compatible server. Its key, if any, is read from " + KEY_VARIABLE)
  private @Nullable String baseUrl;

  @Option(names = "--model", paramLabel = "NAME", description = "The model on that server.")
  private @Nullable String model;

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "Whose mistakes the simulated model makes: gpt-3.5 (default) or deepseek.")
  private @Nullable String profile;

  Models build(long seed) {
    if (baseUrl == null && model == null) {
      return simulated(profile == null ? Profile.GPT_35.name() : profile, seed);
    }
    if (baseUrl == null || model == null || profile != null) {
      throw new BadInputException(
          "Give both --base-url and --model for a real model, or only --profile for a simulated"
              + " one.");
    }
    return served(baseUrl, model, seed);
  }

  private static Models simulated(String name, long seed) {
    Profile profile =
        Stream.of(Profile.GPT_35, Profile.DEEPSEEK)
            .filter(it -> it.name().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "--profile: there is no profile '" + name + "'. Use gpt-3.5 or deepseek."));
    return new Models(
        profile.name(),
        true,
        new SimulatedModel(profile, seed),
        new SimulatedModel(Profile.FLAWLESS, seed),
        Function.identity());
  }

  private static Models served(String baseUrl, String name, long seed) {
    if (!baseUrl.matches("https?://\\S+")) {
      throw new BadInputException(
          "--base-url: '" + baseUrl + "' is no URL. Write it like http://localhost:8080/v1.");
    }
    String key = System.getenv().getOrDefault(KEY_VARIABLE, "").strip();
    ChatModel model =
        OpenAiChatModel.builder()
            .baseUrl(baseUrl)
            .modelName(name)
            .apiKey(key.isEmpty() ? null : key)
            .temperature(0.0)
            .seed((int) seed)
            .timeout(Duration.ofMinutes(5))
            .build();
    return new Models(
        name,
        false,
        model,
        model,
        failure -> {
          // Servers quote a rejected key in their answer.
          String cause =
              key.isEmpty() ? failure.toString() : failure.toString().replace(key, "***");
          return new BadInputException(
              "%s: the model '%s' did not answer (%s). Check --base-url, --model and %s."
                  .formatted(baseUrl, name, cause, KEY_VARIABLE),
              failure);
        });
  }
}
