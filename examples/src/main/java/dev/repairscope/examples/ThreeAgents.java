package dev.repairscope.examples;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.repairscope.Effect;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.PeerJudged;
import dev.repairscope.RepairListener;
import dev.repairscope.RepairScope;
import dev.repairscope.peers.Peer;
import dev.repairscope.peers.PeerGroup;
import dev.repairscope.peers.ReviewFailedException;
import dev.repairscope.testing.ScriptedModel;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Three agents factor numbers. One goes bad and still answers in good form; the group corrects it,
 * takes it out, probes it and brings it back.
 */
public final class ThreeAgents {
  private static final int GOES_BAD = 13;
  private static final int RECOVERS = 51;
  private static final int TASKS = 90;
  private static final Pattern PRODUCT = Pattern.compile("(\\d{1,9}) x (\\d{1,9})");

  private int task;

  interface Factorer {
    @dev.langchain4j.service.SystemMessage(
        "Split the number into two factors above 1. Reply like: 3 x 5")
    String factor(String number);
  }

  private ThreeAgents() {}

  public static void main(String[] arguments) {
    new ThreeAgents().run();
  }

  private void run() {
    RepairScope scope = RepairScope.builder().listener(new Narrator()).build();
    Factorer ada = agent(scope);
    Factorer bob = agent(scope);
    Factorer cy = agent(scope);
    PeerGroup group =
        PeerGroup.builder(scope, "factor")
            .peer(Peer.agent("ada", ada::factor).effect(Effect.READ))
            .peer(
                Peer.agent("bob", number -> isBobBad() ? "7 x 7" : bob.factor(number))
                    .effect(Effect.READ))
            .peer(Peer.agent("cy", cy::factor).effect(Effect.READ))
            // Factors are hard to find and easy to check, so these reviews need no model.
            .scorer((ability, number, answer) -> isRight(number, answer) ? 1 : 0)
            .build();

    int right = 0;
    for (task = 1; task <= TASKS; task++) {
      if (task == GOES_BAD || task == RECOVERS) {
        say(isBobBad() ? "(bob goes bad)" : "(bob recovers)");
      }
      String number = String.valueOf(13 * (task + 10));
      try {
        right += isRight(number, group.ask(number)) ? 1 : 0;
      } catch (ReviewFailedException e) {
        say("no agent could factor " + number);
      }
    }
    System.out.printf(
        "%d of %d answers were right, and bob is %s.%n", right, TASKS, group.state("bob"));
  }

  private boolean isBobBad() {
    return task >= GOES_BAD && task < RECOVERS;
  }

  private void say(String news) {
    System.out.printf("task %2d  %s%n", task, news);
  }

  private static boolean isRight(String number, String answer) {
    Matcher product = PRODUCT.matcher(answer);
    if (!product.find()) {
      return false;
    }
    long one = Long.parseLong(product.group(1));
    long other = Long.parseLong(product.group(2));
    return Math.min(one, other) > 1 && one * other == Long.parseLong(number);
  }

  private static Factorer agent(RepairScope scope) {
    ChatModel script =
        new ScriptedModel()
            .always(
                request -> {
                  String number = ((UserMessage) request.messages().get(1)).singleText();
                  return AiMessage.from("13 x " + Integer.parseInt(number) / 13);
                });
    return scope.aiServices(Factorer.class).chatModel(ExampleModel.orScripted(script)).build();
  }

  private final class Narrator implements RepairListener {
    @Override
    public void onEvent(RepairEvent event) {
      if (event instanceof PeerJudged judged) {
        switch (judged.verdict()) {
          case CORRECTED ->
              say(judged.peer() + "'s answer failed review and was " + judged.reason());
          case WATCHED, ISOLATED, NORMAL ->
              say(judged.peer() + " is " + judged.verdict() + ": " + judged.reason());
          default -> {}
        }
      }
    }
  }
}
