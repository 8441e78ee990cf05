/** The shapes that a dashboard wants of a time-indexed dataset, answered through SQL. */
@NullMarked
package io.hdstore.application.traffic;

import org.jspecify.annotations.NullMarked;
