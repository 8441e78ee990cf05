/** The storage node: checks writes, and scans its own store. */
@NullMarked
package io.hdstore.application.node;

import org.jspecify.annotations.NullMarked;
