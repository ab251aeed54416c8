package dev.consilium.run;

/** A room in which experts are speaking. */
public interface LiveRoom extends Live<RoomResult> {}
