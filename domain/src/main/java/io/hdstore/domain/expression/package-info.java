/** The expressions that a storage node evaluates: filters, grouping keys and measures. */
@NullMarked
package io.hdstore.domain.expression;

import org.jspecify.annotations.NullMarked;
