/** Single values and sets of them, as literals, bounds and predicates need them. */
@NullMarked
package io.hdstore.domain.value;

import org.jspecify.annotations.NullMarked;
