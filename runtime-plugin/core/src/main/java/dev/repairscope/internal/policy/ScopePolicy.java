package dev.repairscope.internal.policy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a policy says of the things that a tool touches.
 *
 * @param resource the arguments that name them; null if they are to be known by their names
 * @param place the line to change so that a repair may write elsewhere
 */
public record ScopePolicy(
    @Nullable List<String> resource,
    List<ResourceGlob> mayTouch,
    List<ResourceGlob> protect,
    Place place) {

  static ScopePolicy of(Section tool) {
    return new ScopePolicy(
        tool.find(PolicyKeys.RESOURCE).orElse(null),
        tool.list(PolicyKeys.MAY_TOUCH),
        tool.list(PolicyKeys.PROTECT),
        tool.setting(PolicyKeys.MAY_TOUCH).map(Setting::place).orElse(tool.place()));
  }
}
