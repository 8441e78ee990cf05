/** Keeps the SQL of a caller who may not know its cost to a window, and tells that cost. */
@NullMarked
package io.hdstore.application.bounded;

import org.jspecify.annotations.NullMarked;
