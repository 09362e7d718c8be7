// The game's data as the server sends it: see fog/plain.py, fog/briefing.py and model/events.py.

type Side = "japan" | "us";
type Chit = "search" | "fleet" | "carrier" | "base";
type Step = "setup" | "reorganise" | "cap" | Chit;
type AirStatus = "ready" | "cap" | "strike" | "landing" | "unserviced";
/** Axial `[q, r]`. */
type Hex = [number, number];
type Point = { x: number; y: number };
type Named = { name: string; name_ja?: string };

/** The fields from `id` on are the owner's alone, until the game is over. */
interface Marker {
  side: Side;
  label: string;
  hex: Hex;
  contacted: boolean;
  column: number | null;
  seen: string[];
  blanks: number;
  id?: string;
  dummy?: boolean;
  ships?: string[];
  speed?: string | null;
  stance?: string;
  priority?: string;
  bombard?: boolean;
  halted?: boolean;
  acted?: boolean;
}

interface Ship {
  speed: string;
  damage: number;
  crippled: boolean;
  deck_closed: boolean;
  dashed: boolean;
  torpedoes_fired: boolean;
  bombarded: boolean;
  loads: number;
  wreck: Hex | null;
}

interface Strike {
  origin: Hex;
  target: string;
  turn: number;
}

interface Force {
  ships: Record<string, Ship>;
  air: Record<string, { home: string; steps: number; status: AirStatus }>;
  bases: Record<string, { damage: number; closed: boolean }>;
  strikes: (Strike & { home: string; kind: string; units: string[]; priority: string })[];
  searches: { by: string; label: string; method: string }[];
  acted: string[];
  spares: number;
  lost_dummies: number;
  landed: number;
  steps_lost: number;
}

type Score = Record<"sunk" | "damaged" | "aircraft" | "objectives" | "total", number>;
type Result = Record<Side, Score> & { winner: Side | null; level: string; margin: number };

interface View {
  side: Side;
  turn: number;
  turns: number;
  night: boolean;
  phase: number;
  step: Step;
  to_move: Side | null;
  first: Side | null;
  chits: Record<Side, Chit[]>;
  markers: Marker[];
  own: Force;
  enemy: {
    strikes: Strike[];
    bases: Record<string, { closed: boolean }>;
    sunk: Record<string, Hex>;
    landed: number;
    steps_lost: number;
  };
  score: { known: Score; against: Score };
  over: boolean;
  result: Result | null;
  revealed: Force | null;
}

interface Action {
  text: string;
  verb: string;
  piece?: string;
  target?: string;
  option?: string;
  extra?: string;
  hex?: Hex;
  range?: number;
  need?: number;
  encounter?: number;
  launches?: number;
  meets?: boolean;
}

interface Objective {
  kind: string;
  points: number;
  hex?: string;
  radius?: number;
  most?: number;
}

interface SideEntry {
  briefing?: string;
  briefing_ja?: string;
  objectives?: Objective[];
}

interface Briefing {
  scenario: Named &
    Record<Side, SideEntry> & {
      id: string;
      history?: string;
      victory: { par: number; marginal: number; decisive: number };
    };
  rules: {
    pieces: Record<"hex_miles" | "fleet_ships" | "step_aircraft" | "unit_steps", number>;
    search: { air_range: number; fleet_range: number; air: { far: number }[] };
    strikes: { range: number };
    raid: { sky: number[] };
    ships: Record<string, { role: string; hull: number; value: number }>;
    aircraft: Record<string, { role: string }>;
  };
  map: { id: string; columns: number; rows: number; land: Hex[]; closed: [Hex, Hex][] };
  charted: boolean;
  strike_priority: string;
  turns: { time: string; night: boolean }[];
  ships: Record<string, Named & { side: Side; type: string; speed: string; radar: boolean }>;
  units: Record<string, { side: Side; type: string; role: string; steps: number; home: string }>;
  bases: Record<string, Base>;
  routes: Record<string, { side: Side; base: string; hex: Hex; target: string }>;
  zones: Record<Side, Record<string, Hex[]>>;
  markers: Record<Side, Record<string, Named & { zone: string }>>;
}

interface Base extends Named {
  side: Side;
  hex: Hex;
  kind: string;
  closes_at: number;
  most_damage: number;
}

/** A map's coastline and names, in hex widths from the first hex's centre. */
interface Coast {
  coast: [number, number][][];
  places: (Named & Point & { kind: string })[];
  meridians: { degrees: number; x: number }[];
  parallels: { degrees: number; y: number }[];
}

interface Volley {
  stage: string;
  side: Side;
  by: string;
  at: string;
  weapon: string;
  need: number[];
  rolls: number[][];
  hits: number;
  round: number;
}

/** The other fields depend on `kind`. */
interface GameEvent {
  kind: string;
  turn: number;
  phase: number;
  side: Side;
  rule: string;
  hex?: Hex;
  [field: string]: any;
}
