/**
 * RepairScope's public API. Start at {@code RepairScope}. Packages under {@code internal} may
 * change in any release.
 */
@NullMarked
package dev.repairscope;

import org.jspecify.annotations.NullMarked;
