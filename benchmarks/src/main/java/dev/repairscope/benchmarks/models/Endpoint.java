package dev.repairscope.benchmarks.models;

import dev.repairscope.benchmarks.BadInputException;
import java.util.List;

/** A model on a server. The key is empty if there is none. */
record Endpoint(
    Provider provider,
    String url,
    String model,
    String keyVariable,
    String key,
    Sampling sampling) {
  Endpoint {
    if (!url.matches("https?://[^\\s/@?#]+(/[^\\s@?#]*)?")) {
      // Not quoted, because what makes it wrong may be a key inside it.
      throw new BadInputException(
          "The base URL must be like http://localhost:8080/v1, with no query or password. A key"
              + " belongs in "
              + keyVariable
              + ".");
    }
    if (!key.matches("\\p{Graph}*")) {
      throw new BadInputException(
          keyVariable + " holds a space or a character that no key has. Copy it again.");
    }
  }

  /** All that decides a reply, apart from the request. A server may move and keep its replies. */
  String identity() {
    return List.of(provider, model, sampling).toString();
  }

  String withoutKey(String text) {
    return key.isEmpty() ? text : text.replace(key, "***");
  }

  @Override
  public String toString() {
    return "the model '" + model + "' at " + url;
  }
}
