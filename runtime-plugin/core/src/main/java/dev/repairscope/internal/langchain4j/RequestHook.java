package dev.repairscope.internal.langchain4j;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.service.AiServiceContext;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Has each request of the agent pass {@link ValidHistory}, ahead of the user's own transformer. */
record RequestHook(
    RepairingToolService tools, BiFunction<ChatRequest, Object, ChatRequest> usersOwn)
    implements BiFunction<ChatRequest, Object, ChatRequest> {
  /** A transformer is not told which invocation it serves. */
  private static final ThreadLocal<@Nullable WeakReference<InvocationContext>> BUILDING =
      new ThreadLocal<>();

  /**
   * The builder may set a transformer at any time until the service is built, so each run checks.
   */
  static void install(RepairingToolService tools) {
    BiFunction<ChatRequest, Object, ChatRequest> current = tools.service.chatRequestTransformer;
    if (!(current instanceof RequestHook)) {
      tools.service.chatRequestTransformer = new RequestHook(tools, current);
    }
  }

  static BiFunction<ChatRequest, Object, ChatRequest> usersOwn(AiServiceContext service) {
    BiFunction<ChatRequest, Object, ChatRequest> current = service.chatRequestTransformer;
    return current instanceof RequestHook hook ? hook.usersOwn : current;
  }

  /** Notes that this thread is about to build a request of this invocation. */
  static void building(InvocationContext context) {
    BUILDING.set(new WeakReference<>(context));
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A list that needs no mending comes back as it is.
  public ChatRequest apply(ChatRequest request, Object memoryId) {
    WeakReference<InvocationContext> building = BUILDING.get();
    BUILDING.set(null);
    InvocationContext context = building == null ? null : building.get();
    Invocation invocation = context == null ? null : Invocation.find(context.invocationId());
    List<ChatMessage> paired =
        context == null || invocation == null || invocation.agent().hasFinished()
            ? ValidHistory.paired(request.messages())
            : mend(request.messages(), context, invocation);
    Providers providers = new Providers(tools.service);
    List<ChatMessage> messages =
        ValidHistory.opened(ValidHistory.wellFormed(paired, providers), providers);
    ChatRequest valid =
        messages == request.messages() ? request : Messages.withMessages(request, messages);
    ChatRequest sent = NotesAside.transform(valid, bare -> usersOwn.apply(bare, memoryId));
    if (invocation != null) {
      invocation.latest().set(sent == valid ? null : new Transformation(valid, sent));
    }
    return sent;
  }

  @SuppressWarnings("ReferenceEquality")
  private List<ChatMessage> mend(
      List<ChatMessage> built, InvocationContext context, Invocation invocation) {
    List<ChatMessage> stored = tools.endRound(context, invocation, built);
    List<ChatMessage> paired = ValidHistory.paired(stored);
    // An outer agent that shares this memory has a call open by right.
    if (paired != stored && !invocation.agent().isNested()) {
      tools.mendMemory(context, ValidHistory::paired);
    }
    Transcript transcript = invocation.transcript();
    List<ChatMessage> ended = ValidHistory.endingWith(paired, transcript.lastRound());
    return transcript
        .question(built)
        .map(question -> ValidHistory.asking(ended, question))
        .orElse(ended);
  }
}
