/** What the console shows and reads: entries, tables that fit, line editing and history. */
@NullMarked
package io.hdstore.bootstrap.console;

import org.jspecify.annotations.NullMarked;
