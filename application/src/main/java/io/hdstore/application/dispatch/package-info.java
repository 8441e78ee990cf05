/** A query on its way through the roles, and the way of its results back to the caller. */
@NullMarked
package io.hdstore.application.dispatch;

import org.jspecify.annotations.NullMarked;
