package dev.repairscope.internal.langchain4j;

import dev.langchain4j.model.chat.response.CompleteResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialToolCall;
import java.util.concurrent.Flow;
import java.util.function.Supplier;

/**
 * Passes a model's events through a {@link ReplyGuard}. LangChain4j asks for all of them at once.
 */
record GuardedPublisher(Flow.Subscriber<Object> subscriber, ReplyGuard guard)
    implements Flow.Subscriber<Object> {
  static Flow.Publisher<Object> of(Flow.Publisher<?> events, Supplier<ReplyGuard> guards) {
    return subscriber ->
        events.subscribe(
            new GuardedPublisher(subscriber, guards.get().announcingTo(subscriber::onNext)));
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    subscriber.onSubscribe(subscription);
  }

  @Override
  public void onNext(Object event) {
    if (event instanceof CompleteResponse end) {
      subscriber.onNext(new CompleteResponse(guard.onEnd(end.chatResponse())));
    } else if (event instanceof CompleteToolCall call) {
      guard.onCall(call);
    } else if (event instanceof PartialResponse part) {
      guard.onText(part.text(), () -> subscriber.onNext(event));
    } else {
      if (event instanceof PartialToolCall part) {
        guard.onPartOfCall(part.index());
      }
      subscriber.onNext(event);
    }
  }

  @Override
  public void onError(Throwable error) {
    guard.releaseText();
    subscriber.onError(error);
  }

  @Override
  public void onComplete() {
    guard.releaseText();
    subscriber.onComplete();
  }
}
