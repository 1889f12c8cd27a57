package dev.repairscope.benchmarks.peers;

import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.models.ModelOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options that tie the agents to real models, as a picocli mixin. */
final class RealPeers {
  @Option(names = "--strong-model", paramLabel = "NAME", description = "Runs a healthy agent.")
  private @Nullable String strong;

  @Option(
      names = "--weak-model",
      paramLabel = "NAME",
      description = "Runs a degraded agent, its reviews included.")
  private @Nullable String weak;

  @Option(
      names = "--provider",
      paramLabel = "KIND",
      description = "openai (default; any compatible server), ollama or anthropic.")
  private String provider = "openai";

  @Option(names = "--base-url", paramLabel = "URL", description = "Default: the provider's own.")
  private @Nullable String baseUrl;

  @Option(names = "--weak-base-url", paramLabel = "URL", description = "Default: --base-url.")
  private @Nullable String weakBaseUrl;

  @Option(
      names = "--temperature",
      paramLabel = "T",
      description = "Default: 0.7. 'none' sends none.")
  private String temperature = "0.7";

  @Option(names = "--max-output", paramLabel = "N", description = "Tokens a reply. Default: 512.")
  private int maxOutput = 512;

  @Option(
      names = "--constrain-reviews",
      description = "Hold reviews to their form by a JSON schema.")
  private boolean constrainReviews;

  boolean areNamed() {
    if ((strong == null) != (weak == null)
        || (strong == null && (baseUrl != null || weakBaseUrl != null))) {
      throw new BadInputException("Real peers need both --strong-model and --weak-model.");
    }
    return strong != null;
  }

  String label() {
    return "real (" + strong + " when healthy, " + weak + " when degraded)";
  }

  /** Each agent samples with a seed of its own, or the holders of an ability would be one voice. */
  Team.Casting casting() {
    ModelOptions ofStrong = options(strong, baseUrl);
    ModelOptions ofWeak = options(weak, weakBaseUrl != null ? weakBaseUrl : baseUrl);
    return (seed, agent, degraded) -> {
      ChatModel model =
          (degraded ? ofWeak : ofStrong).build(Objects.hash(seed, agent) >>> 1).model();
      return constrainReviews ? new TakingSchemas(model) : model;
    };
  }

  private ModelOptions options(@Nullable String model, @Nullable String url) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--model=" + model,
                "--provider=" + provider,
                "--temperature=" + temperature,
                "--max-output=" + maxOutput));
    if (url != null) {
      arguments.add("--base-url=" + url);
    }
    ModelOptions options = new ModelOptions();
    try {
      new CommandLine(options)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .parseArgs(arguments.toArray(String[]::new));
    } catch (CommandLine.ParameterException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
    return options;
  }

  private record TakingSchemas(ChatModel model) implements ChatModel {
    @Override
    public ChatResponse doChat(ChatRequest request) {
      return model.chat(request);
    }

    @Override
    public Set<Capability> supportedCapabilities() {
      return Set.of(Capability.RESPONSE_FORMAT_JSON_SCHEMA);
    }
  }
}
