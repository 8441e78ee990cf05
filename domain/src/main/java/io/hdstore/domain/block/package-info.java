/** Blocks: the unit in which records are encoded, indexed, stored and pruned. */
@NullMarked
package io.hdstore.domain.block;

import org.jspecify.annotations.NullMarked;
