/**
 * Runs a caller's SQL text and writes its answer in a chosen format, alike for HTTP and the
 * commands.
 */
@NullMarked
package io.hdstore.interchange.answer;

import org.jspecify.annotations.NullMarked;
