package dev.repairscope.internal.failure;

import java.io.FileNotFoundException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the status in the exception of any HTTP client. */
final class HttpStatus {
  private static final String STATUS = "statusCode|getStatusCode|getRawStatusCode|getStatus|status";
  private static final List<String> PATHS =
      List.of(STATUS, STATUS + ".value", "getResponse|response.code|" + STATUS);

  /** The MCP client, {@code HttpURLConnection} and OkHttp's recipes give it only as text. */
  private static final Pattern IN_MESSAGE =
      Pattern.compile(
          "(?:Unexpected status code: |Server returned HTTP response code: "
              + "|Unexpected code Response\\{protocol=[^,]++, code=)(\\d{3})\\b");

  private HttpStatus() {}

  /** The status of this exception alone, whatever its causes are. */
  static Optional<Integer> of(Throwable error) {
    return PATHS.stream()
        .flatMap(path -> Accessors.read(error, path))
        .filter(Integer.class::isInstance)
        .map(Integer.class::cast)
        .filter(status -> status >= 100 && status <= 599)
        .findFirst()
        .or(() -> inMessage(error));
  }

  private static Optional<Integer> inMessage(Throwable error) {
    String message = Objects.requireNonNullElse(error.getMessage(), "");
    // HttpURLConnection reports 404 and 410 alike, with the address as the message.
    if (error instanceof FileNotFoundException && message.matches("https?://\\S++")) {
      return Optional.of(404);
    }
    Matcher status = IN_MESSAGE.matcher(message);
    return status.lookingAt() ? Optional.of(Integer.valueOf(status.group(1))) : Optional.empty();
  }
}
