/** Decides from bounds and indexes which blocks a filter needs, and what is left of it for each. */
@NullMarked
package io.hdstore.domain.pruning;

import org.jspecify.annotations.NullMarked;
