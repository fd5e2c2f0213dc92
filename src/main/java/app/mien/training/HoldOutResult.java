package app.mien.training;

import app.mien.gallery.Person;

/** One person's held-out photos. Those neither {@code right} nor {@code wrong} were Unknown. */
public record HoldOutResult(Person person, int tested, int right, int wrong) {}
