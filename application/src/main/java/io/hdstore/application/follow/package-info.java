/** Knows files by their records, so that loading one again adds only what is new. */
@NullMarked
package io.hdstore.application.follow;

import org.jspecify.annotations.NullMarked;
