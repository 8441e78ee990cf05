/** What a command finds out about growing files on its own machine. */
@NullMarked
package io.hdstore.bootstrap.follow;

import org.jspecify.annotations.NullMarked;
