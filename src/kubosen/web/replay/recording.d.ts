// A finished game as afteraction/replay.py gives it.

type Eyes = Side | "truth";

interface Recording {
  /** As each phase ended. */
  views: Record<Side, View[]>;
  events: (GameEvent & { told: Side[] })[][];
  moments: { phase: number; hex: Hex; title: string; text: string }[];
}
