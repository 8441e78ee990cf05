/** Mergeable statistics of a column's values, and the tables of them that blocks keep. */
@NullMarked
package io.hdstore.domain.statistics;

import org.jspecify.annotations.NullMarked;
