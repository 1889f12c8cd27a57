package dev.repairscope.benchmarks.compare;

import dev.langchain4j.service.SystemMessage;
import dev.langchain4j.service.UserMessage;

/** The AI service that plays, the same in every step-by-step arm. */
interface Agent {
  @SystemMessage(
      """
      You do household tasks with the tools, one call at a time. Give names with their numbers, \
      as in "mug 2". Go to a receptacle before you act on it, and open it if it is closed. You \
      can hold one object. To look at an object under a lamp, hold it and use the lamp. \
      "Nothing happens." means that the action was not possible, or that you are already there. \
      After a timeout, check whether the action happened before you repeat it. When the task is \
      complete or you are out of steps, take the next task if you can; otherwise say so and stop.\
      """)
  String play(@UserMessage String introduction);
}
