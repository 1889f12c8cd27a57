package dev.repairscope.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A model that adds "2+3", and reviews and corrects sums. Each reply costs 100 + 10 tokens. */
final class Adder implements ChatModel {
  private static final Pattern SUM = Pattern.compile("(\\d+)\\+(\\d+)");

  final AtomicInteger answers = new AtomicInteger();
  final AtomicInteger reviews = new AtomicInteger();
  final AtomicInteger corrections = new AtomicInteger();
  final Deque<String> scriptedReviews = new ConcurrentLinkedDeque<>();
  volatile boolean wrong;
  volatile RuntimeException fault;
  volatile String everyReview;

  static String sumIn(String text) {
    Matcher sum = SUM.matcher(text);
    assertThat(sum.find()).as(text).isTrue();
    return String.valueOf(Integer.parseInt(sum.group(1)) + Integer.parseInt(sum.group(2)));
  }

  static double score(String ability, String request, String output) {
    return output.equals(sumIn(request)) ? 1 : 0;
  }

  void reviewsNext(double... scores) {
    for (double score : scores) {
      scriptedReviews.add("{\"reason\": \"as scripted\", \"score\": " + score + "}");
    }
  }

  @Override
  public ChatResponse doChat(ChatRequest request) {
    String text = Input.Chat.of(request).text();
    return ChatResponse.builder()
        .aiMessage(AiMessage.from(reply(text)))
        .tokenUsage(new TokenUsage(100, 10))
        .build();
  }

  private String reply(String text) {
    boolean isReview = text.contains("You review");
    (isReview ? reviews : text.contains("Quoted text") ? corrections : answers).incrementAndGet();
    if (fault != null) {
      throw fault;
    }
    if (!isReview) {
      return wrong ? "-1" : sumIn(text);
    }
    String scripted = everyReview != null ? everyReview : scriptedReviews.poll();
    if (scripted != null) {
      return scripted;
    }
    return text.contains("Output: \"" + sumIn(text) + "\"")
        ? "{\"reason\": \"right\", \"score\": 1}"
        : "{\"reason\": \"the sum is off\", \"score\": 0}";
  }
}
