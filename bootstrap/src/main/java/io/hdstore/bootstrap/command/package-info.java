/** The commands, on Spring Shell. */
@NullMarked
package io.hdstore.bootstrap.command;

import org.jspecify.annotations.NullMarked;
