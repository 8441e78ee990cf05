/** The statements that are running now, through every door. */
@NullMarked
package io.hdstore.application.activity;

import org.jspecify.annotations.NullMarked;
