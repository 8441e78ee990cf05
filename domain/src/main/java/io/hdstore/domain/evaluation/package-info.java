/**
 * Evaluates expressions: over bounds, to learn what they can give, and over a page of rows at a
 * time.
 */
@NullMarked
package io.hdstore.domain.evaluation;

import org.jspecify.annotations.NullMarked;
