// The server's answers: see docs/http.md.

interface Status {
  version: number;
  over: boolean;
  /** Null while the hand-over screen is up. */
  view: View | null;
  actions: Action[];
  can_undo: boolean;
  log_length: number;
  seen: number;
  fingerprint: string;
  key: string | null;
  mode: "solo" | "hotseat" | "network";
  opponent: string;
  handover: Side | null;
  joined: boolean;
  chat_length: number;
  rematch: boolean;
  stopped?: { order: string; message: string } | null;
}

type Pulse = Pick<Status, "version" | "chat_length" | "joined" | "rematch">;
type Plan = { version: number; actions: Action[]; reason: string };
type Ticket = { id: string; seat: string; invite?: string };

interface Lobby {
  scenarios: (Named & { id: string; summary: string; turns: number; start: string })[];
  opponents: string[];
  options: Record<string, boolean>;
  languages: string[];
  limits: Record<string, number>;
}

interface ListedGame extends Named {
  id: string;
  seat: string | null;
  mode: Status["mode"];
  opponent: string;
  side: Side | null;
  turn: number;
  turns: number;
  to_move: Side | null;
  your_move: boolean;
  joined: boolean;
  over: boolean;
  winner: Side | null;
  updated: number;
}

interface Odds {
  kind: "strike" | "surface";
  trials: number;
  real: number;
  found: number;
  hits: number;
  main: string | null;
  sink: number;
  cripple: number;
  closed: number;
  enemy_sunk: number;
  own_sunk: number;
  enemy_steps: number;
  own_steps: number;
  surprised: number;
}
