package dev.repairscope.internal.permit;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.permit.Resource.Extent;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.policy.ResourceGlob;
import dev.repairscope.internal.policy.ScopePolicy;
import dev.repairscope.internal.text.Texts;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Where a repair may write: {@code protect}, the seal, and the failed call's own resources. */
final class Scope {
  private static final int NAME_LENGTH = 200;

  private Scope() {}

  /** Binds every call that is not the agent's own, whoever wrote it. */
  static void requireUnprotected(Call call) {
    Extent extent = new Extent(!Resources.makesFolders(call.tool()), true);
    for (String name : writtenBy(call)) {
      for (ResourceGlob glob : call.tool().policy().scope().protect()) {
        if (Resource.ofGlob(glob.text()).mayReach(Resource.of(name), true, extent)) {
          throw refusal(call, name, "it is protected by " + quote(glob.text()), glob.place());
        }
      }
    }
  }

  /**
   * Holds a call that a model wrote to its scope.
   *
   * @param own the resources of the call that is being repaired
   */
  static void require(Call call, Collection<String> own, ScopePolicy policy, Evidence evidence) {
    requireUnprotected(call);
    Set<Resource> owned = own.stream().map(Resource::of).collect(Collectors.toSet());
    boolean makesFolders = Resources.makesFolders(call.tool());
    for (String name : writtenBy(call)) {
      Resource resource = Resource.of(name);
      // Where a backslash is no separator, ".." beside one leads somewhere else than it seems to.
      boolean ambiguous = name.contains("\\") && name.contains("..");
      if (own.contains(name)
          || (!ambiguous
              && (owned.contains(resource)
                  || (makesFolders && owned.stream().anyMatch(resource::isParentOf))))) {
        continue;
      }
      if (isSealed(resource, !makesFolders, evidence)) {
        throw refusal(
            call,
            name,
            "it is sealed, because this conversation has already written there",
            policy.place());
      }
      if (!makesFolders && !policy.mayTouch().isEmpty() && evidence.hasUnlistedWrites()) {
        throw refusal(
            call,
            name,
            "it is sealed, because a workflow of an earlier turn may have written there",
            policy.place());
      }
      if (ambiguous
          || policy.mayTouch().stream()
              .noneMatch(glob -> Resource.ofGlob(glob.text()).covers(resource))) {
        throw refusal(
            call,
            name,
            "the failed call does not name it, and no may-touch covers it",
            policy.place());
      }
    }
  }

  /**
   * A path that ends in a separator means a folder. With only its parent made, a server may put a
   * file there instead.
   */
  static void requireWholeFolder(Call remedy, Call failed) {
    if (!Resources.makesFolders(remedy.tool()) || Resources.makesFolders(failed.tool())) {
      return;
    }
    for (String name : writtenBy(failed)) {
      List<String> parts = Resource.of(name).parts();
      if (name.matches("(?s).*[/\\\\]")
          && parts.size() > 1
          && Resources.namedBy(remedy).stream()
              .map(folder -> Resource.of(folder).parts())
              .anyMatch(
                  made ->
                      !made.isEmpty()
                          && made.get(made.size() - 1).equals(parts.get(parts.size() - 2)))) {
        throw Refusal.forbidden(
            quote(name) + " names a folder, and the remedy would create only its parent");
      }
    }
  }

  private static boolean isSealed(Resource resource, boolean changesContents, Evidence evidence) {
    return evidence.written().stream()
        .anyMatch(
            touch ->
                touch
                    .resource()
                    .mayReach(resource, false, new Extent(changesContents, touch.contents())));
  }

  private static Set<String> writtenBy(Call call) {
    return call.tool().reads() ? Set.of() : Resources.namedBy(call);
  }

  private static Refusal refusal(Call call, String name, String why, Place place) {
    return Refusal.forbidden(
        "%s may not write to %s: %s (%s)".formatted(call.tool().name(), quote(name), why, place));
  }

  private static String quote(String name) {
    return Texts.quote(name, NAME_LENGTH);
  }
}
