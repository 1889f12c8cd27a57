/** Learns a policy, for a person to review, from the failures and recoveries in recordings. */
@NullMarked
package dev.repairscope.cli.suggest;

import org.jspecify.annotations.NullMarked;
