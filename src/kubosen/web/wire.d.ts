// Made by scripts/write_types.py. Change the Python types and run it again.

type Acceptance = {
  nonce: string;
};

/** What one battle, with the pause before it, adds to the campaign's margin. */
type Account = {
  battle: number;
  par: number;
  scored_before: number;
  troops: number;
};

/** An order's text and words, with the figures that apply to it. */
type Action = {
  arrival?: Arrival;
  cloud?: number;
  encounter?: number;
  extra?: string;
  hex?: Hex;
  hex_launches?: number;
  launches?: number;
  meets?: boolean;
  need?: number;
  option?: string;
  piece?: string;
  range?: number;
  risk?: number;
  scouts?: number;
  sure?: number;
  target?: string;
  text: string;
  verb: string;
};

type Address = {
  address: string | null;
  confirmed: boolean;
  failing: boolean;
  offered: boolean;
  testing: boolean;
};

type Addresses = {
  mail: Address;
  prefixes: string[];
  webhook: Address;
};

type AirGroup = {
  aircraft: number;
  arrives?: number;
  only_if?: string;
  quality?: number;
  type: string;
  unless?: string;
};

type AirLostEvent = {
  cause: "aboard" | "astray" | "crashed" | "ditched" | "fire" | "ground" | "overrun";
  kind: "air_lost";
  phase: number;
  rule: string;
  side: Side;
  steps: number;
  turn: number;
  unit: string;
};

type AirRole = "dive" | "fighter" | "level" | "torpedo";

type AirStatus = "cap" | "landing" | "ready" | "strike" | "unserviced";

type AircraftType = {
  long_range: boolean;
  needs_runway: boolean;
  quality: number;
  range: number;
  role: AirRole;
};

type Allowances = {
  A: number;
  B: number;
  C: number;
  D: number;
  E: number;
};

type Appointment = {
  id?: string;
  name: "admiral" | "captain";
};

type ApproachEvent = {
  cloud: number[];
  for_land: number;
  hex: Hex;
  kind: "approach";
  phase: number;
  rolls: Roll[];
  rule: string;
  side: Side;
  target: string;
  turn: number;
};

/** Where an optional rule applies. `name` is a key of the message catalogues. */
type Area = {
  bound_for?: Hex;
  hex: Hex;
  hexes: Hex[];
  name: string;
  penalty?: number;
};

type ArmingRules = {
  dive_penalty: number;
  for_land: number;
  for_ships: number;
  hangar: number;
};

/** The units that are armed for land, the homes that are to be, and those at risk now. */
type Arms = {
  at_risk: string[];
  for_land: string[];
  ordered: string[];
  wanted: string[];
};

/** If no enemy fleet stops it. It `holds_fire` if it would bombard, but for its orders. */
type Arrival = {
  bombards: boolean;
  holds_fire: boolean;
  lands: number;
};

/** Markers came on as the turn began. */
type ArrivedEvent = {
  kind: "arrived";
  markers: Placement[];
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

type Audience = {
  told: Side[];
};

/** One column of a table that is read by range. */
type Band = {
  far: number;
  near: number;
  number: number;
};

/** A squall, or a front that lies along a direction. */
type BareCloud = {
  along: number;
  front: boolean;
  hex: Hex;
};

/** How a game ended. `margin` is Japan's lead less par. */
type BareResult = {
  japan: BareScore;
  level: "decisive" | "draw" | "marginal" | "resigned";
  margin: number;
  us: BareScore;
  winner: Side | null;
};

/** One side's points. */
type BareScore = {
  aircraft: number;
  damaged: number;
  objectives: number;
  sunk: number;
};

/** Both sides see it. */
type BareWeather = {
  clouds: BareCloud[];
  wind: number;
};

type Base = {
  closes_at: number;
  falls_to: number;
  hex: Hex;
  kind: string;
  launch: number;
  most_damage: number;
  name: string;
  name_ja: string;
  off_map: boolean;
  side: Side;
};

type BaseDue = {
  aircraft: number;
  closed: boolean;
  damage: number;
  full: number;
  id: string;
  most_damage: number;
};

/** The `hex` of a base that is `off_map` is where its aircraft come on to the chart. */
type BaseEntry = {
  air?: AirGroup[];
  capacity?: number;
  closes_at?: number;
  damage?: number;
  flak?: number;
  hex: string;
  kind?: "airfield" | "seaplane";
  launch?: number;
  most_damage?: number;
  name: string;
  name_ja?: string;
  off_map?: boolean;
  only_if?: string;
  unless?: string;
};

type BaseRules = {
  bombard: number;
  forced_landing: number;
  ground_loss: number;
  loads_per_turn: number;
  repair: number;
};

/** By name: a battle in one file, or a scenario with its rules and its map. */
type BattleFiles = {
  files: Record<string, string>;
};

/** One battle, once it is over. */
type BattleOutcome = {
  absent: string[];
  after: Condition;
  aircraft: Record<Side, number>;
  damaged: string[];
  fought: boolean;
  plans: Record<Side, WarPlan>;
  result: BareResult;
  scored_before: Record<Side, number>;
  sent: string[];
  sunk: string[];
};

type BattlePlot = {
  nights: boolean[];
  search_range: number;
  sides: Record<Side, PlottedSide>;
  strike_range: number;
};

/** A file takes the place of a listed name. What is left out is as the battle has it. */
type BattleWanted = {
  options?: Record<string, boolean>;
  rules?: string | null;
  rules_file?: string | null;
  scenario?: string | null;
  scenario_file?: string | null;
  what_ifs?: string[] | null;
};

/** A fleet ran into an uncontacted enemy, and is surprised. */
type BlunderedEvent = {
  hex: Hex;
  kind: "blundered";
  label: string;
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

type BombardmentEvent = {
  base: string;
  hex: Hex;
  hits: number;
  kind: "bombardment";
  phase: number;
  rule: string;
  side: Side;
  turn: number;
  volleys: Volley[];
};

/** With `step` it begins at that step of the side's, and otherwise as the phase begins. */
type Branching = {
  id?: string;
  opponent: string;
  phase?: number;
  side: Side;
  step?: Step | null;
  turn: number;
};

/** A beach or a station, with the hexes in which a ship is there. */
type BriefedGoal = {
  hex: Hex;
  hexes: Hex[];
  kind: string;
  radius: number;
};

type BriefedMap = {
  closed: Hex[][];
  columns: number;
  id: string;
  land: Hex[];
  rows: number;
};

type BriefedMarker = {
  arrives: number;
  name: string;
  name_ja: string;
  zone: string;
};

type BriefedShip = {
  arrives: number;
  damage: number;
  kind: ShipType;
  loads: number;
  name: string;
  name_ja: string;
  radar: boolean;
  side: Side;
  speed: Speed;
  type: string;
};

type BriefedTurn = {
  night: boolean;
  time: string;
};

/** What both sides know from the start. `charted` says whether the map is a shipped one. */
type Briefing = {
  bases: Record<string, Base>;
  charted: boolean;
  goals: Record<Side, BriefedGoal[]>;
  map: BriefedMap;
  markers: Record<Side, Record<string, BriefedMarker>>;
  routes: Record<string, Route>;
  rules: Ruleset;
  scenario: Scenario;
  ships: Record<string, BriefedShip>;
  strike_priority: Priority;
  turns: BriefedTurn[];
  units: Record<string, UnitCard>;
  variant: Variant;
  zones: Record<Side, Record<string, Hex[]>>;
};

type BySpeed = {
  faster: number;
  level: number;
  slower: number;
};

/** `par` is the campaign's, which is taken off Japan's lead once the battle is fought. */
type CampaignBattle = {
  briefings: Record<Side, SidesBriefing>;
  choices: Record<Side, OfferedChoice[]>;
  days_before: number;
  effort: Record<Side, number>;
  name: string;
  name_ja: string;
  par: number;
  start: string;
  turns: number;
  weight: number;
};

/** What both sides know from the start. `prize` is the airfield that is fought over. */
type CampaignOutline = {
  battles: CampaignBattle[];
  decisive: number;
  history: string;
  history_ja: string;
  id: string;
  marginal: number;
  men_per_hit: number;
  men_per_point: number;
  name: string;
  name_ja: string;
  par_under: string[];
  pieces: Record<string, CampaignPiece>;
  prize: string;
  prize_points: number;
  recovery: Record<Side, SidesPace>;
  summary: string;
  summary_ja: string;
};

/** A base has no `role`. */
type CampaignPiece = {
  name: string;
  name_ja: string;
  role: ShipRole | null;
  side: Side;
  type: string;
  value: number;
};

/** `games` has each battle's id so far, which is empty for one that was not fought. */
type CampaignStatus = {
  deadline: number | null;
  games: string[];
  mode: Mode;
  opponent: string;
  side: Side | null;
  view: CampaignView;
};

/** If the campaign ended now. */
type CampaignVerdict = {
  accounts: Account[];
  level: "decisive" | "draw" | "marginal" | "resigned";
  margin: number;
  prize: number;
  winner: Side | null;
};

/** `plans` are for the next battle: both once it is under way, and until then only one's own. `berths` has each ship that is due under those plans. */
type CampaignView = {
  berths: Record<string, "docked" | "fit" | "held" | "sent" | "sunk">;
  choosing: Side[];
  outcomes: BattleOutcome[];
  outline: CampaignOutline;
  over: boolean;
  plans: Record<Side, WarPlan>;
  prize_damage: number;
  verdict: CampaignVerdict;
};

/** `files`, by name, take the place of a shipped campaign: its own, and any that it needs. */
type CampaignWanted = {
  campaign?: string | null;
  files?: Record<string, string>;
  rules?: string | null;
};

type CapLaunchedEvent = {
  kind: "cap_launched";
  phase: number;
  rule: string;
  side: Side;
  turn: number;
  units: string[];
};

type ChanceBattle = {
  battle: ListedBattle;
  file: string;
};

type ChanceChoices = {
  maps: string[];
  most_seed: number;
  size: string;
  sizes: string[];
};

/** With no `map`, the seed chooses one. */
type ChanceWanted = {
  map?: string | null;
  seed: number;
  size?: string;
};

type ChangedRule = {
  key: string;
  usual: string | null;
  value: string;
};

/** A match's place in a campaign. Only that of the last match so far is kept up to date. */
type Chapter = {
  battles: number;
  counted: boolean;
  games: string[];
  name: string;
  name_ja: string;
  next: string;
  over: boolean;
  sealed: Side[];
  since: number;
  winner: Side | null;
};

type ChatLength = {
  chat_length: number;
};

type ChatLine = {
  id?: string;
  text: string;
};

type ChatMessage = {
  side: Side;
  text: string;
  time: number;
};

type ChatMessages = {
  messages: ChatMessage[];
};

type ChatRead = {
  chat_length: number;
};

/** A roll that only the owner of a ship, fleet or base sees. */
type CheckedEvent = {
  kind: "checked";
  lookups: Lookup[];
  made: boolean;
  need: number;
  phase: number;
  piece: string;
  purpose: "armour" | "astray" | "break_off" | "critical" | "deck" | "engines" | "fire" | "forced_landing" | "ground" | "refuse" | "reopen" | "report";
  roll: number;
  rule: string;
  side: Side;
  turn: number;
};

type Chit = "base" | "carrier" | "fleet" | "search";

type ChitDrawnEvent = {
  chit: Chit;
  kind: "chit_drawn";
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

/** The ships that a choice calls, as they now are. An `idle` one changes nothing this battle. */
type ChoiceOutlook = {
  idle: boolean;
  ships: ShipDue[];
};

type ChosenSteps = {
  id?: string;
  steps: Record<string, Policy>;
};

type Clock = {
  chits: Record<Side, Chit[]>;
  first: Side | null;
  night: boolean;
  phase: number;
  step: Step;
  to_move: Side;
  turn: number;
};

/** A map's coastline and names, in hex widths from the first hex's centre. */
type Coast = {
  coast: [number, number][][];
  meridians: Meridian[];
  parallels: Parallel[];
  places: Place[];
};

/** An enemy fleet's last contact and best look. It has a `label` while it can be followed. */
type Column = {
  blanks: number;
  column: number;
  hex: Hex;
  label: string;
  seen: string[];
  turn: number;
};

/** All that one battle hands on to the next. Ships and bases go by id. */
type Condition = {
  air: Record<string, Record<string, number>>;
  damage: Record<string, number>;
  lost: string[];
  men: Record<Side, number>;
};

type Confirmation = {
  code: string;
  id?: string;
};

type ContactLostEvent = {
  hex: Hex;
  kind: "contact_lost";
  label: string;
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

type ContactedEvent = {
  blanks: number;
  column: number;
  hex: Hex;
  kind: "contacted";
  label: string;
  phase: number;
  rule: string;
  seen: string[];
  side: Side;
  turn: number;
};

type DamageRules = {
  aerial_torpedo: {
    japan: number;
    us: number;
  };
  bomb: number;
  crippled: number;
  crippled_divisor: number;
  critical: number;
  critical_damage: number;
  deck_closes: {
    japan: number;
    us: number;
  };
  deck_reopens: {
    japan: number;
    us: number;
  };
  fire: {
    japan: number;
    us: number;
  };
  fire_damage: number;
  fire_steps: number;
  hull_parts: number;
  light_shell: number;
  regains_way: {
    japan: number;
    us: number;
  };
  shell: number;
  torpedo: {
    japan: number;
    us: number;
  };
  torpedo_slows: number;
};

type DamagedEvent = {
  damage: number;
  deck_closed: boolean;
  hex: Hex;
  kind: "damaged";
  phase: number;
  rule: string;
  ship: string;
  side: Side;
  speed: Speed;
  turn: number;
};

/** `view` is the side's as the step began, which was in the replay's `phase`. */
type Decision = {
  advice: string;
  better: string[];
  columns: Column[];
  given: string[];
  letter: string;
  phase: number;
  reason: string;
  strokes: Stroke[];
  text: string;
  title: string;
  view: View;
};

type DeployedEvent = {
  kind: "deployed";
  markers: Placement[];
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

type DivertedEvent = {
  home: string;
  kind: "diverted";
  phase: number;
  rule: string;
  side: Side;
  turn: number;
  unit: string;
};

/** Orders to be thought about, and not played. */
type Draft = {
  actions: string[];
};

type DraftCourses = {
  courses: Record<string, string[]>;
};

/** `charted` is the `mark` of the sheet that the page has. */
type DraftEdits = {
  charted?: string;
  edits?: Edit[];
  text: string;
};

type DraftPlan = {
  choices?: string[];
  id?: string;
  number: number;
  sent?: string[];
  side?: Side | null;
};

type DraftText = {
  text: string;
};

type DraftTracks = {
  first: number;
  tracks: Record<string, Hex[]>;
  waypoints: number;
};

/** A battle's files by their names, or a sea with a `name` or the `text` to move to it. */
type DraftWanted = {
  files?: Record<string, string>;
  name?: string;
  sea?: SeaWanted | null;
  text?: string;
};

/** `scenario` is as written, with stand-ins for what is wrong. `usual` is the `basis` ruleset. `par_key` is the way to the par that is in force, and `other_pars` has that for each shipped ruleset but the battle's own. What could not be read far enough is null, and so is a `sheet` that the page has. */
type Drafted = {
  basis: string;
  findings: PlacedFinding[];
  other_pars: Record<string, string[]>;
  par_key: string[];
  plot: BattlePlot | null;
  rules: Record<string, unknown> | null;
  scenario: Record<string, unknown> | null;
  sheet: Sheet | null;
  text: string;
  usual: Record<string, unknown>;
};

type DummyRemovedEvent = {
  hex: Hex;
  kind: "dummy_removed";
  label: string;
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

type DummyReturnedEvent = {
  hex: Hex;
  kind: "dummy_returned";
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

type Edge = "east" | "north" | "south" | "west";

/** `key` is the way to a value: tables by name, and items of lists counted from 0. `add` puts the items of `value` at the end of a list. */
type Edit = {
  do: "add" | "remove" | "set";
  key: (string | number)[];
  value?: unknown;
};

type EncounterEvent = {
  hex: Hex;
  kind: "encounter";
  label: string;
  made: boolean;
  need: number;
  phase: number;
  roll: number;
  rule: string;
  side: Side;
  turn: number;
};

type Enemy = {
  bases: Record<string, SeenBase>;
  fixes: Fix[];
  invaded: Record<string, Invaded>;
  landed: number;
  steps_lost: number;
  strikes: SeenStrike[];
  submarines: number;
  sunk: Record<string, Hex>;
};

/** Follows a raid, battle or bombardment, whose volleys give only types of ship. */
type EngagedEvent = {
  kind: "engaged";
  named: string[];
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

type Estimate = {
  markers: MarkerOdds[];
  version: number;
};

type FirstSeats = {
  seats: string[];
};

/** Where a submarine patrol showed itself, in this turn or the last. */
type Fix = {
  hex: Hex;
  turn: number;
};

type FleetEntry = {
  arrives?: number;
  bombard?: boolean;
  name: string;
  name_ja?: string;
  only_if?: string;
  priority?: Priority;
  reported?: boolean;
  ships: ShipEntry[];
  stance?: Stance;
  unless?: string;
  zone: string;
};

type FleetKind = "carriers" | "transports" | "warships";

type FleetLostEvent = {
  hex: Hex;
  kind: "fleet_lost";
  label: string;
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

/** Aircraft joined a base as the turn began. */
type FlewInEvent = {
  base: string;
  kind: "flew_in";
  phase: number;
  rule: string;
  side: Side;
  turn: number;
  units: string[];
};

type Force = {
  acted: string[];
  air: Record<string, Unit>;
  arms: Arms;
  bases: Record<string, OwnBase>;
  fixes: Fix[];
  invaded: Record<string, Invaded>;
  landed: number;
  lost_dummies: number;
  scouts: string[];
  searches: Search[];
  ships: Record<string, Ship>;
  spares: number;
  steps_lost: number;
  strikes: OwnStrike[];
  submarines: Submarine[];
};

type ForecastEvent = {
  kind: "forecast";
  phase: number;
  rule: string;
  side: Side;
  turn: number;
  weather: BareWeather;
};

/** `entries` is a table whose keys are the designer's own. `least` and `most` bound a number, or the length of a list or a text. */
type FormField = {
  default?: unknown;
  fields?: FormField[];
  hint: string;
  item?: FormField;
  key: string;
  kind: "entries" | "list" | "number" | "table" | "text" | "time" | "truth" | "whole" | "word";
  label: string;
  least?: number;
  most?: number;
  required: boolean;
  words?: [string, string][];
};

/** `explained` has the rules that state each key of the ruleset. */
type Forms = {
  explained: Record<string, string[]>;
  most_list_bytes: number;
  roster: Roster;
  rules: FormField;
  scenario: FormField;
};

type GameEvent =
  | AirLostEvent
  | ApproachEvent
  | ArrivedEvent
  | BlunderedEvent
  | BombardmentEvent
  | CapLaunchedEvent
  | CheckedEvent
  | ChitDrawnEvent
  | ContactLostEvent
  | ContactedEvent
  | DamagedEvent
  | DeployedEvent
  | DivertedEvent
  | DummyRemovedEvent
  | DummyReturnedEvent
  | EncounterEvent
  | EngagedEvent
  | FleetLostEvent
  | FlewInEvent
  | ForecastEvent
  | GameOverEvent
  | InitiativeEvent
  | InterceptionEvent
  | LabelledEvent
  | LandedEvent
  | LongRangeWarningEvent
  | MovedEvent
  | NightApproachEvent
  | OnStationEvent
  | RaidEvent
  | RearmedEvent
  | RegroupedEvent
  | ReportLapsedEvent
  | ReportedEvent
  | RunwayEvent
  | ScoutedEvent
  | SearchedEvent
  | ServicedEvent
  | StrikeFailedEvent
  | StrikeSeenEvent
  | StrikeSentEvent
  | SubmarineAttackEvent
  | SunkEvent
  | SurfaceBattleEvent
  | SurfacedEvent
  | TakenEvent
  | TurnBeganEvent;

type GameOverEvent = {
  kind: "game_over";
  phase: number;
  result: BareResult;
  rule: string;
  side: Side | null;
  turn: number;
};

type Handover = {
  id?: string;
  side: Side | null;
};

type Health = {
  status: "failing" | "ok";
};

/** Axial `[q, r]`. */
type Hex = [number, number];

type HomingRules = {
  dusk: number;
  dusk_from: number;
  extreme: number;
};

/** `side` is first. */
type InitiativeEvent = {
  kind: "initiative";
  need: number;
  phase: number;
  roll: number;
  rule: string;
  side: Side;
  turn: number;
};

type InterceptionEvent = {
  hex: Hex;
  kind: "interception";
  phase: number;
  rolls: Roll[];
  rule: string;
  side: Side;
  target: string;
  turn: number;
};

/** The enemy loads that are ashore at a base which they have come to take. */
type Invaded = {
  loads: number;
  taken: boolean;
};

type Invitation = {
  invite: string;
};

type KeyUsed = {
  key: string;
  seats?: string[];
};

type KeyedGames = {
  games: Ticket[];
};

type KitWanted = {
  backs?: "duplex" | "fold";
  options?: Record<string, boolean>;
  paper?: "a4" | "letter";
  part?: "kit" | "poster";
  rules?: string | null;
  rules_file?: string | null;
  scenario?: string | null;
  scenario_file?: string | null;
  what_ifs?: string[] | null;
};

type Knots = {
  A: number;
  B: number;
  C: number;
};

type LabAccess = {
  allowed: boolean;
};

type LabFinding = {
  code: string;
  level: "doubt" | "fault" | "good";
  text: string;
};

/** The par that makes the battle even, its 95% interval, and the battle's own. */
type LabPar = {
  current: number;
  high: number;
  low: number;
  value: number;
};

type LabRun = {
  doing: string;
  findings: LabFinding[];
  games: number;
  id: string;
  par: LabPar | null;
  progress: number;
  report: boolean;
  state: "done" | "failed" | "running" | "stopped" | "stopping" | "waiting";
  tables: LabTable[];
};

type LabTable = {
  head: string[];
  rows: string[][];
  title: string;
};

/** To compare, `against` is the baseline. In a sweep the first value is. */
type LabWanted = {
  against?: BattleWanted | null;
  key?: string;
  options?: Record<string, boolean>;
  quick?: boolean;
  rules?: string | null;
  rules_file?: string | null;
  scenario?: string | null;
  scenario_file?: string | null;
  study?: "balance" | "compare" | "sweep";
  values?: string[];
  what_ifs?: string[] | null;
};

/** Which of its markers bears which label, told to a side whenever that changes. */
type LabelledEvent = {
  kind: "labelled";
  labels: Record<string, string>;
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

type LandedEvent = {
  hex: Hex;
  kind: "landed";
  loads: number;
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

type LedgerLine = {
  at_the_end: boolean;
  count: number;
  hex: Hex | null;
  hidden_from: Side | null;
  kind: "close" | "damaged" | "handicap" | "land" | "shot_down" | "sink" | "station" | "stop" | "sunk" | "take" | "written_off";
  phase: number;
  points: number;
  provisional: boolean;
  report: ScoredIn | null;
  ship: string | null;
  side: Side;
  turn: number;
};

/** `debrief` comes when the tutorial is over, and the other optional fields until then. */
type Lesson = {
  actions?: Action[];
  asides?: string[];
  debrief?: string[];
  reason?: string;
  recap: string[];
  skills: Record<string, boolean>;
  title?: string;
  topic?: string;
  version: number;
};

type Limits = {
  chat_letters: number;
  file_bytes: number;
  listed_seats: number;
  save_bytes: number;
};

type Link = {
  invite: string;
};

type LinkAccepted = {
  invite: string;
  nonce: string;
};

type ListOfCampaigns = {
  campaigns: CampaignOutline[];
};

type ListOfGames = {
  games: ListedGame[];
  unknown: string[];
};

/** `par_under` has the other rulesets, by id, for which it has a par. */
type ListedBattle = {
  id: string;
  name: string;
  name_ja: string;
  par_under: string[];
  rules: ListedRules;
  source: "host" | "own" | "shipped";
  start: string;
  summary: string;
  summary_ja: string;
  turns: number;
  what_ifs: ListedWhatIf[];
};

type ListedGame = {
  begun: number | null;
  campaign: Chapter | null;
  id: string;
  joined: boolean;
  mode: Mode;
  move_seconds: number | null;
  name: string;
  name_ja: string;
  opponent: string;
  over: boolean;
  rematch_offered: boolean;
  scenario: string;
  seat: string | null;
  shared: boolean;
  side: Side | null;
  timed_out: Side | null;
  title: string;
  title_ja: string;
  to_move: Side | null;
  turn: number;
  turns: number;
  unread: number;
  updated: number;
  wait: Wait | null;
  winner: Side | null;
  your_move: boolean;
};

type ListedRules = {
  name: string;
  options: Record<string, boolean>;
};

type ListedWhatIf = {
  chosen: boolean;
  id: string;
  name: string;
  name_ja: string;
  summary: string;
  summary_ja: string;
};

type Lobby = {
  chance: ChanceChoices;
  languages: string[];
  limits: Limits;
  mail: boolean;
  opponents: string[];
  options: Record<string, boolean>;
  rulesets: Record<string, ListedRules>;
  scenarios: ListedBattle[];
};

type LocalReach = {
  hex: Hex;
  search: number;
  strike: number;
  threat: number;
};

type Log = {
  events: GameEvent[];
  log_length: number;
};

type LongRangeWarningEvent = {
  due: number;
  hex: Hex;
  kind: "long_range_warning";
  origin: Hex;
  phase: number;
  route: string;
  rule: string;
  side: Side;
  turn: number;
};

/** A die read on a results table, in the column from `least` to `most` after its shift. */
type Lookup = {
  least: number;
  most: number;
  result: number;
  results: number[];
  roll: number;
  shift: number;
  strength: number;
  table: string;
};

/** What the side lost in history. */
type Losses = {
  aircraft?: number;
  damaged?: string[];
  sunk?: string[];
};

type Luck = {
  expected: number;
  made: number;
  percentile: number;
  rolls: number;
  sigmas: number;
};

type Mailbox = {
  address: string;
};

/** The optional fields are the owner's alone, until the game is over. */
type Marker = {
  acted?: boolean;
  blanks: number;
  bombard?: boolean;
  column: number | null;
  contact_turn: number | null;
  contacted: boolean;
  dummy?: boolean;
  halted?: boolean;
  hex: Hex;
  id?: string;
  label: string;
  priority?: Priority;
  report: FleetKind | null;
  seen: string[];
  ships?: string[];
  side: Side;
  speed?: Speed | null;
  stance?: Stance;
};

type MarkerOdds = {
  hex: Hex;
  label: string;
  odds: Record<string, number>;
};

/** `x` is where its line begins. West is negative. */
type Meridian = {
  degrees: number;
  line: [number, number][];
  x: number;
};

type Mistake = {
  kind: string;
  message: string;
  rule: string;
};

type Mode = "hotseat" | "network" | "solo";

type Moment = {
  hex: Hex;
  phase: number;
  text: string;
  title: string;
};

type MovedEvent = {
  hex: Hex;
  kind: "moved";
  label: string;
  origin: Hex;
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

type MovementRules = {
  dash: number;
  dummy: number;
  dummy_clearance: number;
  hexes: Allowances;
  knots: Knots;
  night_surprise: number;
  surprised_by: "all" | "any";
};

type NamedSea = {
  east: number;
  name: string;
  name_ja: string;
  north: number;
  south: number;
  west: number;
};

type Naming = {
  id?: string;
  title: string;
};

type NewCampaign = {
  campaign?: string | null;
  files?: Record<string, string>;
  move_seconds?: number | null;
  opponent: string;
  rules?: string | null;
  side?: Side | null;
  title?: string;
};

type NewGame = {
  move_seconds?: number | null;
  opponent: string;
  options?: Record<string, boolean>;
  rules?: string | null;
  rules_file?: string | null;
  scenario?: string | null;
  scenario_file?: string | null;
  side?: Side | null;
  title?: string;
  what_ifs?: string[] | null;
};

type NewKey = {
  key: string;
};

/** An uncontacted fleet rolled to surprise the enemy. */
type NightApproachEvent = {
  hex: Hex;
  kind: "night_approach";
  label: string;
  made: boolean;
  need: number;
  phase: number;
  roll: number;
  rule: string;
  side: Side;
  turn: number;
};

type Nothing = Record<string, never>;

type Objection = {
  message: string | null;
};

/** A way to score besides sinking ships and destroying aircraft. land: `points` for each load put ashore in `hex`. stop: `points` for each enemy load that is not ashore at the end. close: `points` for each Return that finds the enemy runway in `hex` closed, `most` times. station: `points` for each fighting ship within `radius` of `hex` at the end, `most` of them. With `every_turn` it scores in each Return instead. With `after_landing` it scores only once the side has troops ashore. take: `points` for taking the enemy base in `hex`, by putting `loads` ashore there. sink: `points` for sinking the enemy `ship`, besides her own. */
type Objective = {
  after_landing?: boolean;
  every_turn?: boolean;
  hex?: string;
  kind: "close" | "land" | "sink" | "station" | "stop" | "take";
  loads?: number;
  most?: number;
  only_if?: string;
  points: number;
  radius?: number;
  ship?: string;
  unless?: string;
};

type Odds = {
  closed: number;
  cripple: number;
  enemy_steps: number;
  enemy_sunk: number;
  found: number;
  hits: number;
  kind: "strike" | "surface";
  main: string | null;
  own_steps: number;
  own_sunk: number;
  real: number;
  sink: number;
  surprised: number;
  target: string;
  trials: number;
};

type OddsIfAny = {
  odds: Odds | null;
};

type Offer = {
  campaign: Chapter | null;
  carried: boolean;
  closed: boolean;
  id: string;
  move_seconds: number | null;
  name: string;
  name_ja: string;
  rules: ListedRules;
  scenario: string;
  side: Side | null;
  title: string;
  title_ja: string;
  used: boolean;
  variant: Variant;
};

/** Ships and bases go by id. */
type OfferedChoice = {
  aircraft: number;
  base: string;
  cost: number;
  damage: number;
  flagship: string;
  id: string;
  men: number;
  name: string;
  name_ja: string;
  repairs: number;
  ships: string[];
  summary: string;
  summary_ja: string;
};

/** Ships held a station in Return. */
type OnStationEvent = {
  count: number;
  hex: Hex;
  kind: "on_station";
  phase: number;
  points: number;
  rule: string;
  side: Side;
  turn: number;
};

/** Only this computer's own battles are kept. Anyone else gets the `file` to keep. */
type OpenedBattle = {
  battle: ListedBattle;
  file: string | null;
};

/** Each is a file in `rules/options/`. */
type Options = {
  arming: boolean;
  blind_strikes: boolean;
  cap_needs_service: boolean;
  range_and_dusk: boolean;
  scouting: boolean;
  submarines: boolean;
  weather: boolean;
  wrong_reports: boolean;
};

type Orders = {
  actions: string[];
  id?: string;
  version: number;
};

/** Both sides' forces in the next battle under one side's plan, if the enemy does nothing. */
type Outlook = {
  bars: Record<string, "docked" | "effort" | "sunk">;
  bases: BaseDue[];
  effort_left: number;
  men: Record<Side, number>;
  plan: WarPlan;
  prospects: Record<Side, Record<string, ChoiceOutlook>>;
  ships: ShipDue[];
};

type OutlookWanted = {
  choices?: string[];
  id?: string;
  number: number;
  sent?: string[];
  side?: Side | null;
  staff?: boolean;
};

type OwnBase = {
  closed: boolean;
  damage: number;
};

type OwnStrike = {
  home: string;
  kind: string;
  origin: Hex;
  priority: Priority;
  target: string;
  turn: number;
  units: string[];
};

type Parallel = {
  degrees: number;
  line: [number, number][];
  y: number;
};

/** `ignored` has the headings of the columns that were not understood. */
type PastedList = {
  ignored: string[];
  ships: PastedShip[];
};

/** `ship` is as a scenario has her, unless there is a `fault`. */
type PastedShip = {
  fault: string;
  fleet: string;
  line: number;
  ship: Record<string, unknown>;
};

type Pieces = {
  dawn: number;
  dusk: number;
  fleet_ships: number;
  hex_miles: number;
  step_aircraft: number;
  turn_hours: number;
  unit_steps: number;
};

type Place = {
  kind: string;
  name: string;
  name_ja: string;
  x: number;
  y: number;
};

/** With `advice` the battle can still be played. A `stray` key is one that the form lacks. */
type PlacedFinding = {
  advice: boolean;
  key: (string | number)[];
  stray: boolean;
  text: string;
};

type Placement = {
  hex: Hex;
  label: string;
};

type Plan = {
  actions: Action[];
  lull: boolean;
  reason: string;
  version: number;
};

/** By marker id: the hex numbers to make for, and where it will be after each turn. */
type Plot = {
  courses: Record<string, string[]>;
  first: number;
  tracks: Record<string, Hex[]>;
  until: number;
};

type Plotted = {
  courses: Record<string, string[]>;
  id?: string;
  until: number | null;
  version: number;
};

/** `reaches` has the turn in which it can be at the end of each of its zone's voyages. */
type PlottedFleet = {
  carrier: boolean;
  pace: number;
  reaches: (number | null)[];
  speed: Speed | null;
};

/** Each list is in the order of the file's own. */
type PlottedSide = {
  bases: PlottedSpot[];
  fleets: PlottedFleet[];
  objectives: PlottedSpot[];
  routes: PlottedSpot[];
  zones: PlottedZone[];
};

/** `hex` is null for what is nowhere on the chart. `hexes` are those of a zone or a station. */
type PlottedSpot = {
  hex: Hex | null;
  hexes: Hex[];
};

/** The shortest way from a zone to one of its side's objectives. */
type PlottedVoyage = {
  objective: number;
  path: Hex[];
};

type PlottedZone = {
  hex: Hex | null;
  hexes: Hex[];
  voyages: PlottedVoyage[];
};

type Policy = "alert" | "ask" | "staff";

type Presence = {
  version: number;
};

type Presets = {
  presets: Record<string, Record<string, Policy>>;
};

type Preview = {
  battle: ListedBattle;
  rules: ListedRules;
};

type Priority = "carriers" | "cripples" | "transports" | "warships";

/** `reason` and `order` come with an illegal order. */
type Problem = {
  error: string;
  message: string;
  order?: string;
  reason?: string;
};

/** The result if the battle ended now, as far as the side knows. */
type Prospect = {
  level: "decisive" | "draw" | "marginal" | "resigned";
  margin: number;
  winner: Side | null;
};

type Pulse = {
  chat_length: number;
  joined: boolean;
  over: boolean;
  rematch: boolean;
  version: number;
  wait: Wait | null;
};

type PuzzleWanted = {
  id: string;
};

type Puzzles = {
  puzzles: ListedBattle[];
};

type Quarry = "any" | "carriers" | "transports";

/** `side` attacked a label or base. Losses are in steps. */
type RaidEvent = {
  attackers: string[];
  attackers_lost: number;
  defenders: string[];
  defenders_lost: number;
  hex: Hex;
  hits: number;
  kind: "raid";
  phase: number;
  rule: string;
  ships: string[];
  side: Side;
  sky: number;
  sky_bonus: number;
  target: string;
  turn: number;
  volleys: Volley[];
};

type RaidRules = {
  against_base: number;
  against_bombers: {
    dive: {
      japan: number;
      us: number;
    };
    level: {
      japan: number;
      us: number;
    };
    torpedo: {
      japan: number;
      us: number;
    };
  };
  approach: Band[];
  blind_penalty: number;
  concentrate: boolean;
  dive: {
    japan: number[];
    us: number[];
  };
  dogfight: {
    japan: number;
    us: number;
  };
  flak: {
    dive: {
      japan: number;
      us: number;
    };
    level: {
      japan: number;
      us: number;
    };
    torpedo: {
      japan: number;
      us: number;
    };
  };
  flak_before_drop: number;
  flak_per_die: number;
  intercept_other: number;
  intercept_own: number;
  interceptors_per_unit: number;
  land_penalty: number;
  level: number[];
  level_stopped: number[];
  nimble_penalty: number;
  radar_warning: number;
  return_fire: number;
  sky: number[];
  slow_bonus: number;
  stopped_bonus: number;
  stopped_double: number;
  torpedo: {
    japan: number[];
    us: number[];
  };
};

/** From the open sea. `local` has each hex of a marker or base from which they differ. */
type Ranges = {
  local: LocalReach[];
  search: number;
  strike: number;
  threat: number;
};

type RearmedEvent = {
  for_land: boolean;
  home: string;
  kind: "rearmed";
  phase: number;
  rule: string;
  side: Side;
  turn: number;
  units: string[];
};

/** Labels in a hex were dealt again, or the markers there changed. */
type RegroupedEvent = {
  after: string[];
  before: string[];
  hex: Hex;
  kind: "regrouped";
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

type Renewal = {
  fresh?: boolean;
};

type Repeatable = {
  id?: string;
};

type ReportLapsedEvent = {
  hex: Hex;
  kind: "report_lapsed";
  label: string;
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

type ReportRules = {
  as_carriers: number;
  as_transports: number;
  to_spare: number;
  truthful: number;
};

/** A poor search took the marker for this kind of fleet. */
type ReportedEvent = {
  hex: Hex;
  kind: "reported";
  label: string;
  phase: number;
  rule: string;
  said: FleetKind;
  side: Side;
  turn: number;
};

type ReportedRecording = {
  chances: number[];
  columns: Record<Side, Column[][]>;
  events: ((GameEvent & Audience)[])[];
  moments: Moment[];
  report: string;
  views: Record<Side, View[]>;
};

type Result = {
  japan: Score;
  level: string;
  margin: number;
  us: Score;
  winner: Side | null;
};

/** The result for each face of the die, at the strengths from `least` to `most`. */
type ResultsColumn = {
  least: number;
  most: number;
  results: number[];
};

/** With a `roll` of 0 a table settled it, and the first such has the `lookups`. */
type Roll = {
  lookups: Lookup[];
  made: boolean;
  need: number;
  piece: string;
  roll: number;
};

type Roster = {
  air_groups: RosterAir[];
  aircraft: Record<string, RosterAircraft>;
  classes: RosterClass[];
};

/** What a carrier or an airfield had on one occasion, as a scenario's `air`. */
type RosterAir = {
  air: Record<string, unknown>[];
  date: string;
  home: string;
  home_ja: string;
  name: string;
  name_ja: string;
  side: Side;
};

/** `rules` goes into the ruleset of a battle that uses the type and lacks it. */
type RosterAircraft = {
  name: string;
  name_ja: string;
  rules: Record<string, unknown>;
  side: Side;
};

/** Each ship is as a scenario has her. */
type RosterClass = {
  name: string;
  name_ja: string;
  ships: Record<string, unknown>[];
  side: Side;
  type: string;
};

type Route = {
  base: string;
  hex: Hex;
  id: string;
  side: Side;
  target: string;
};

/** A long-range route from the base of this name. An enemy airfield at its end is a target. */
type RouteEntry = {
  base: string;
  hex: string;
  only_if?: string;
  unless?: string;
};

type Rulebook = {
  html: string;
};

type Ruleset = {
  aircraft: Record<string, AircraftType>;
  arming: ArmingRules;
  bases: BaseRules;
  combat: "dice" | "tables";
  damage: DamageRules;
  format: number;
  homing: HomingRules;
  movement: MovementRules;
  name: string;
  options: Options;
  pieces: Pieces;
  raid: RaidRules;
  reports: ReportRules;
  scouting: ScoutingRules;
  search: SearchRules;
  ships: Record<string, ShipType>;
  stages: Record<string, StageRules>;
  strikes: StrikeRules;
  submarines: SubmarineRules;
  surface: SurfaceRules;
  tables: Record<string, ResultsColumn[]>;
  turn: TurnRules;
  victory: VictoryRules;
  weather: WeatherRules;
};

type RunwayEvent = {
  base: string;
  closed: boolean;
  hex: Hex;
  kind: "runway";
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

type SavePreview = {
  battle: ListedBattle;
  opponent: string;
  rules: ListedRules;
  side: Side | null;
  turn: number;
};

/** `japan` and `us` are as written. `of` gives a side as it is with the `chosen` what-ifs. */
type Scenario = {
  chosen?: string[];
  format: number;
  history?: string;
  history_ja?: string;
  id: string;
  japan: SideEntry;
  map: string;
  name: string;
  name_ja?: string;
  start: string;
  summary?: string;
  summary_ja?: string;
  turns: number;
  us: SideEntry;
  victory: VictoryLevels;
  what_ifs?: WhatIf[];
};

/** Both sides as their enemies could see them, and what is remembered of the enemy's fleets. */
type Scene = {
  clock: Clock;
  columns: Column[];
  markers: Marker[];
  strikes: Record<Side, SeenStrike[]>;
  sunk: Record<string, Hex>;
};

/** After the first `since` events, and then after each later one. Null is no change. */
type Scenes = {
  scenes: (Scene | null)[];
};

type Score = {
  aircraft: number;
  damaged: number;
  objectives: number;
  sunk: number;
  total: number;
};

/** With a line's turn and phase it picks out one event. `target` is a label or a base. */
type ScoredIn = {
  earlier?: number;
  hex: Hex;
  kind: "bombardment" | "landed" | "raid" | "submarine_attack" | "surface_battle";
  side: Side | null;
  target: string;
};

type Scores = {
  against: Score;
  if_ended: Prospect;
  known: Score;
  ledger: LedgerLine[];
};

type ScoutedEvent = {
  kind: "scouted";
  phase: number;
  rule: string;
  side: Side;
  turn: number;
  units: string[];
};

type ScoutingRules = {
  airfield: {
    japan: number;
    us: number;
  };
  best: number;
  bonus: number;
  marker: {
    japan: number;
    us: number;
  };
  range: number;
  seaplane: {
    japan: number;
    us: number;
  };
};

type SeaBox = {
  east: number;
  north: number;
  south: number;
  west: number;
};

type SeaSize = {
  box: SeaBox | null;
  columns: number;
  fault: string;
  miles: number;
  rows: number;
};

/** Each is like `34N` or `177.5W`. */
type SeaWanted = {
  east: string;
  north: string;
  south: string;
  west: string;
};

type Search = {
  by: string;
  label: string;
  method: string;
};

type SearchRules = {
  air: Band[];
  air_range: number;
  composition: number[];
  contacted_best: number;
  contacted_bonus: number;
  dummies_returned: number;
  fleet: {
    day: number;
    night: number;
  };
  fleet_range: number;
  night_divisor: number;
};

type SearchedEvent = {
  by: string;
  composition: number;
  hex: Hex;
  kind: "searched";
  label: string;
  made: boolean;
  method: string;
  need: number;
  phase: number;
  roll: number;
  rule: string;
  side: Side;
  turn: number;
};

type Seats = {
  seats?: string[];
};

type Seen = {
  log_length: number;
};

type SeenBase = {
  closed: boolean;
};

type SeenSoFar = {
  seen: number;
};

type SeenStrike = {
  origin: Hex;
  target: string;
  turn: number;
};

type ServerTime = {
  now: number;
};

type Service = "mail" | "webhook";

type ServicedEvent = {
  kind: "serviced";
  phase: number;
  rule: string;
  side: Side;
  turn: number;
  units: string[];
};

/** `mark` is the same for the same map. `box` is roughly where it lies, if anywhere. */
type Sheet = {
  box: SeaBox | null;
  coast: Coast;
  map: BriefedMap;
  mark: string;
};

/** Columns to the right, for each `Condition` that holds. */
type Shifts = {
  japan: number;
  night: number;
  nimble: number;
  slow: number;
  stopped: number;
  surprise: number;
  us: number;
};

type Ship = {
  bombarded: boolean;
  crippled: boolean;
  damage: number;
  dashed: boolean;
  deck_closed: boolean;
  loads: number;
  speed: Speed;
  torpedoes_fired: boolean;
  wreck: Hex | null;
};

type ShipDue = {
  aircraft: number;
  berth: "docked" | "fit" | "held" | "sent" | "sunk";
  called: boolean;
  damage: number;
  full: number;
  hull: number;
  id: string;
  slowed: boolean;
  speed: Speed;
};

type ShipEntry = {
  air?: AirGroup[];
  armour?: number | null;
  bombard?: number | null;
  capacity?: number;
  damage?: number;
  flak?: number | null;
  guns?: number | null;
  hull?: number | null;
  knots: number;
  launch?: number | null;
  loads?: number;
  name: string;
  name_ja?: string;
  only_if?: string;
  radar?: boolean;
  torpedoes?: number | null;
  type: string;
  unless?: string;
  value?: number | null;
};

type ShipRole = "auxiliary" | "carrier" | "transport" | "warship";

type ShipType = {
  armour: number;
  bombard: number;
  flak: {
    japan: number;
    us: number;
  };
  gunnery: {
    day: number;
    night: number;
  };
  guns: number;
  heavy_guns: boolean;
  hull: number;
  launch: number;
  nimble: boolean;
  role: ShipRole;
  torpedoes: {
    japan: number;
    us: number;
  };
  value: number;
};

type ShipsWanted = {
  list: string;
  side: Side;
  text: string;
};

type Side = "japan" | "us";

type SideEntry = {
  bases?: BaseEntry[];
  briefing?: string;
  briefing_ja?: string;
  edge: Edge;
  fleets: FleetEntry[];
  history?: Losses;
  objectives?: Objective[];
  routes?: RouteEntry[];
  spares: number;
  submarine_quality?: number;
  submarines?: number | null;
  zones: Zone[];
};

type SideLuck = {
  expected: number;
  groups: Record<string, Luck>;
  made: number;
  percentile: number;
  rolls: number;
  sigmas: number;
};

type SidesBriefing = {
  briefing: string;
  briefing_ja: string;
};

type SidesPace = {
  refill: number;
  runway_days: number;
  ship_days: number;
};

type Speed = "A" | "B" | "C" | "D" | "E";

type StageRules = {
  shifts: Shifts;
  table: string;
};

type Stance = "avoid" | "press";

type StandIn = {
  opponent: string;
};

type StandingOrders = {
  acting: boolean;
  plot: Plot | null;
  steps: Record<string, Policy>;
  why: string | null;
};

/** `view` is null while a hot seat is covered. */
type Status = {
  actions: Action[];
  campaign: Chapter | null;
  can_undo: boolean;
  chat_length: number;
  fingerprint: string;
  handover: Side | null;
  joined: boolean;
  key: string | null;
  log_length: number;
  mode: Mode;
  move_seconds: number | null;
  opponent: string;
  over: boolean;
  passes: boolean;
  rematch: boolean;
  rematch_offered: boolean;
  seen: number;
  shared: boolean;
  side: Side | null;
  staff: "admiral" | "captain" | null;
  standing: StandingOrders | null;
  timed_out: Side | null;
  title: string;
  title_ja: string;
  unread: number;
  version: number;
  view: View | null;
  wait: Wait | null;
};

type StatusAfterOrders = {
  actions: Action[];
  campaign: Chapter | null;
  can_undo: boolean;
  chat_length: number;
  fingerprint: string;
  handover: Side | null;
  joined: boolean;
  key: string | null;
  log_length: number;
  mode: Mode;
  move_seconds: number | null;
  opponent: string;
  over: boolean;
  passes: boolean;
  rematch: boolean;
  rematch_offered: boolean;
  seen: number;
  shared: boolean;
  side: Side | null;
  staff: "admiral" | "captain" | null;
  standing: StandingOrders | null;
  stopped: Problem | null;
  timed_out: Side | null;
  title: string;
  title_ja: string;
  unread: number;
  version: number;
  view: View | null;
  wait: Wait | null;
};

type Step = "base" | "cap" | "carrier" | "fleet" | "reorganise" | "search" | "setup";

type Stop = {
  token: string;
};

type Stopped = {
  removed: boolean;
};

type StrikeFailedEvent = {
  cause: "no_target" | "not_found" | "out_of_reach";
  hex: Hex;
  kind: "strike_failed";
  phase: number;
  rule: string;
  side: Side;
  target: string;
  turn: number;
};

type StrikeRules = {
  divert_range: number;
  encounter_air: number;
  encounter_blind: number;
  encounter_near: number;
  encounter_surface: {
    day: number;
    night: number;
  };
  engaged_launch: boolean;
  hex_launch: number;
  night_hit: number;
  range: number;
};

type StrikeSeenEvent = {
  hex: Hex;
  kind: "strike_seen";
  origin: Hex;
  phase: number;
  rule: string;
  side: Side;
  target: string;
  turn: number;
};

type StrikeSentEvent = {
  home: string;
  kind: "strike_sent";
  phase: number;
  priority: Priority;
  rule: string;
  side: Side;
  target: string;
  turn: number;
  units: string[];
};

type Stroke = {
  better: boolean;
  hex: Hex;
  kind: "course" | "search" | "strike";
  origin: Hex;
  text: string;
};

type Submarine = {
  hex: Hex;
  id: string;
  quarry: Quarry;
};

/** `side` attacked a label. The screen rolled first, unless it had no number. */
type SubmarineAttackEvent = {
  earlier: number;
  hex: Hex;
  hits: number;
  kind: "submarine_attack";
  origin: Hex;
  phase: number;
  rule: string;
  screen_need: number;
  screen_roll: number;
  ships: string[];
  side: Side;
  sunk: boolean;
  target: string;
  turn: number;
  volleys: Volley[];
};

type SubmarineRules = {
  hit: number;
  move: number;
  patrols: number;
  reach: number;
  screen_best: number;
  screen_ships: number;
  sighting: {
    day: number;
    night: number;
  };
  slow_bonus: number;
  torpedoes: number;
  waters: number;
};

type SunkEvent = {
  hex: Hex;
  kind: "sunk";
  phase: number;
  rule: string;
  scuttled: boolean;
  ship: string;
  side: Side;
  turn: number;
  type: string;
};

type SurfaceBattleEvent = {
  hex: Hex;
  hits: Record<Side, number>;
  kind: "surface_battle";
  labels: Record<Side, string[]>;
  phase: number;
  rule: string;
  ships: Record<Side, string[]>;
  side: Side | null;
  surpriser: Side | null;
  turn: number;
  volleys: Volley[];
};

type SurfaceRules = {
  break_off: {
    day: number;
    night: number;
  };
  break_parts: number;
  faster_bonus: number;
  night_targets: number;
  nimble_penalty: number;
  radar_bonus: number;
  refuse: BySpeed;
  rounds: number;
  surprise_bonus: number;
  torpedo: {
    japan: {
      day: number[];
      night: number[];
    };
    us: {
      day: number[];
      night: number[];
    };
  };
};

/** A submarine patrol gave its hex away, to signal what it had sighted. */
type SurfacedEvent = {
  hex: Hex;
  kind: "surfaced";
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

/** `side` lost the base. */
type TakenEvent = {
  base: string;
  hex: Hex;
  kind: "taken";
  phase: number;
  rule: string;
  side: Side;
  turn: number;
};

/** A game's id and a seat at it, with an invitation if a guest is to come. */
type Ticket = {
  id: string;
  invite?: string;
  seat: string;
};

type TurnBeganEvent = {
  kind: "turn_began";
  night: boolean;
  phase: number;
  rule: string;
  side: Side | null;
  turn: number;
};

type TurnRules = {
  japan_first: number;
};

type Undo = {
  id?: string;
  version: number;
  whole?: boolean;
};

type Unit = {
  home: string;
  status: AirStatus;
  steps: number;
};

type UnitCard = {
  arrives: number;
  home: string;
  id: string;
  land_based: boolean;
  long_range: boolean;
  quality: number;
  role: AirRole;
  side: Side;
  steps: number;
  type: string;
};

/** `basis` is a shipped ruleset's name. `switched` has the options that differ from its own. */
type Variant = {
  basis: string;
  changes: ChangedRule[];
  switched: string[];
};

/** Japan's lead less `par` wins from `marginal` points up, and decisively from `decisive`. `par_under` has the par for other rulesets, by name. A `Battle` has the one in force as `par`. */
type VictoryLevels = {
  decisive: number;
  marginal: number;
  par: number;
  par_under?: Record<string, number>;
};

type VictoryRules = {
  air_step: number;
  damaged: number;
  station_by: "air" | "sea";
};

/** All that one side knows now. */
type View = {
  areas: Area[];
  chits: Record<Side, Chit[]>;
  enemy: Enemy;
  first: Side | null;
  markers: Marker[];
  night: boolean;
  over: boolean;
  own: Force;
  phase: number;
  ranges: Ranges;
  result: Result | null;
  revealed: Force | null;
  scenario: string;
  score: Scores;
  side: Side;
  step: Step;
  time: string;
  to_move: Side | null;
  turn: number;
  turns: number;
};

/** One throw of fire. `rolls[n]` were made against `need[n]`, by the dice that made the last. */
type Volley = {
  at: string;
  by: string;
  hits: number;
  lookups: Lookup[];
  need: number[];
  rolls: number[][];
  round: number;
  scores: number[][];
  side: Side;
  stage: "attack" | "bombard" | "dogfight" | "flak" | "intercept" | "return_fire" | "round" | "surprise";
  strength: number;
  weapon: Weapon;
};

/** Times are in Unix seconds. */
type Wait = {
  deadline: number | null;
  notice_from: number | null;
  reminder: number;
  side: Side;
  since: number;
};

/** What a side decides before a battle, by id: its choices, and the damaged ships to send. */
type WarPlan = {
  choices: string[];
  sent: string[];
};

type Warnings = {
  warnings: Mistake[];
};

type Weapon = "aerial_torpedo" | "bomb" | "flak" | "gun" | "light_shell" | "shell" | "torpedo";

type WeatherRules = {
  clears: number;
  from_within: number;
  front_length: number;
  front_penalty: number;
  fronts: number;
  squall_penalty: number;
  squalls: number;
  wind_shifts: number;
};

/** `decisions` and `report` are null until the work is done. */
type Weighing = {
  decisions: Decision[] | null;
  progress: number;
  report: string | null;
};

/** A choice before the battle. The pieces that it brings in or leaves out name its `id`. */
type WhatIf = {
  id: string;
  name: string;
  name_ja?: string;
  par?: number;
  summary?: string;
  summary_ja?: string;
};

type WhichBattle = {
  id?: string;
  number: number;
};

/** Before the battle of this `number`, counted from 0. `side` is needed only at one screen. */
type WhosePause = {
  id?: string;
  number: number;
  side?: Side | null;
};

type Wish = {
  address: string | null;
  id?: string;
  service: Service;
};

/** A shore's points are degrees east and north. */
type WorldMap = {
  most_latitude: number;
  seas: NamedSea[];
  shores: [number, number][][];
};

/** Where markers come on: the sea within `radius` of `centre`. */
type Zone = {
  arrives?: number;
  centre: string;
  dummies?: number;
  id: string;
  only_if?: string;
  radius: number;
  unless?: string;
};

/** By path under api/. */
type Routes = {
  "actions": {
    post: { takes: Orders; gives: StatusAfterOrders };
  };
  "battles": {
    post: { takes: BattleFiles; gives: OpenedBattle };
  };
  "branch": {
    post: { takes: Branching; gives: Ticket };
  };
  "briefing": {
    get: { gives: Briefing };
  };
  "campaign": {
    get: { gives: CampaignStatus };
  };
  "campaign/go-on": {
    post: { takes: WhichBattle; gives: CampaignStatus };
  };
  "campaign/outlook": {
    post: { takes: OutlookWanted; gives: Outlook };
  };
  "campaign/plan": {
    post: { takes: DraftPlan; gives: CampaignStatus };
  };
  "campaign/resign": {
    post: { takes: WhosePause; gives: CampaignStatus };
  };
  "campaign/seat": {
    post: { takes: WhichBattle; gives: Ticket };
  };
  "campaigns": {
    get: { gives: ListOfCampaigns };
    post: { takes: NewCampaign; gives: Ticket };
  };
  "campaigns/preview": {
    post: { takes: CampaignWanted; gives: CampaignOutline };
  };
  "carry": {
    post: { takes: Nothing; gives: Invitation };
  };
  "chance": {
    post: { takes: ChanceWanted; gives: ChanceBattle };
  };
  "chart": {
    get: { gives: Coast };
  };
  "chat": {
    get: { gives: ChatMessages };
    post: { takes: ChatLine; gives: ChatLength };
  };
  "chat/read": {
    post: { takes: ChatRead; gives: Nothing };
  };
  "claim": {
    post: { takes: Nothing; gives: Status };
  };
  "courses": {
    post: { takes: Plotted; gives: Status };
  };
  "decisions": {
    get: { gives: Weighing };
  };
  "game": {
    delete: { gives: Nothing };
  };
  "games": {
    post: { takes: NewGame; gives: Ticket };
  };
  "games/list": {
    post: { takes: Seats; gives: ListOfGames };
  };
  "games/preview": {
    post: { takes: BattleWanted; gives: Preview };
  };
  "handover": {
    post: { takes: Handover; gives: Status };
  };
  "health": {
    get: { gives: Health };
  };
  "intelligence": {
    get: { gives: Estimate };
  };
  "invitation": {
    post: { takes: Link; gives: Offer };
  };
  "invitation/accept": {
    post: { takes: LinkAccepted; gives: Ticket };
  };
  "invite": {
    post: { takes: Renewal; gives: Invitation };
  };
  "key": {
    post: { takes: KeyUsed; gives: KeyedGames };
  };
  "key/cancel": {
    post: { takes: KeyUsed; gives: Nothing };
  };
  "key/mail": {
    post: { takes: Mailbox; gives: Nothing };
  };
  "keys": {
    post: { takes: FirstSeats; gives: NewKey };
  };
  "kit": {
    post: { takes: KitWanted; gives: Blob };
  };
  "lab": {
    get: { gives: LabAccess };
  };
  "labs": {
    post: { takes: LabWanted; gives: LabRun };
  };
  "lesson": {
    get: { gives: Lesson };
  };
  "lobby": {
    get: { gives: Lobby };
  };
  "log": {
    get: { gives: Log };
  };
  "luck": {
    get: { gives: Record<Side, SideLuck> };
  };
  "notice": {
    post: { takes: Nothing; gives: Status };
  };
  "notify": {
    get: { gives: Addresses };
    post: { takes: Wish; gives: Addresses };
  };
  "notify/confirm": {
    post: { takes: Confirmation; gives: Addresses };
  };
  "notify/here": {
    post: { takes: Presence; gives: Nothing };
  };
  "notify/stop": {
    post: { takes: Stop; gives: Stopped };
  };
  "odds": {
    post: { takes: Draft; gives: OddsIfAny };
  };
  "openapi.json": {
    get: { gives: Record<string, unknown> };
  };
  "play-on": {
    post: { takes: StandIn; gives: Ticket };
  };
  "presets": {
    get: { gives: Presets };
  };
  "puzzles": {
    get: { gives: Puzzles };
    post: { takes: PuzzleWanted; gives: Ticket };
  };
  "rematch": {
    post: { takes: Nothing; gives: Ticket };
  };
  "replay": {
    get: { gives: ReportedRecording };
  };
  "report": {
    get: { gives: Blob };
  };
  "resign": {
    post: { takes: Repeatable; gives: Status };
  };
  "rulebook": {
    get: { gives: Rulebook };
  };
  "save": {
    get: { gives: Blob };
  };
  "saves": {
    post: { takes: Blob; gives: Ticket };
  };
  "saves/preview": {
    post: { takes: Blob; gives: SavePreview };
  };
  "scenes": {
    get: { gives: Scenes };
  };
  "seen": {
    post: { takes: Seen; gives: SeenSoFar };
  };
  "staff": {
    get: { gives: Plan };
    post: { takes: Appointment; gives: Status };
  };
  "standing": {
    post: { takes: ChosenSteps; gives: Status };
  };
  "stream": {
    get: { gives: Blob };
  };
  "time": {
    get: { gives: ServerTime };
  };
  "title": {
    post: { takes: Naming; gives: Nothing };
  };
  "tracks": {
    post: { takes: DraftCourses; gives: DraftTracks };
  };
  "tutorial": {
    post: { takes: Nothing; gives: Ticket };
  };
  "undo": {
    post: { takes: Undo; gives: StatusAfterOrders };
  };
  "view": {
    get: { gives: Status };
  };
  "warnings": {
    post: { takes: Draft; gives: Warnings };
  };
  "why": {
    post: { takes: Draft; gives: Objection };
  };
  "workshop/draft": {
    post: { takes: DraftEdits; gives: Drafted };
  };
  "workshop/forms": {
    get: { gives: Forms };
  };
  "workshop/open": {
    post: { takes: DraftWanted; gives: DraftText };
  };
  "workshop/rulebook": {
    post: { takes: DraftText; gives: Record<string, string> };
  };
  "workshop/sea": {
    post: { takes: SeaWanted; gives: SeaSize };
  };
  "workshop/ships": {
    post: { takes: ShipsWanted; gives: PastedList };
  };
  "workshop/world": {
    get: { gives: WorldMap };
  };
  [path: `battles/${string}`]: {
    delete: { gives: Nothing };
    get: { gives: Blob };
  };
  [path: `charts/${string}`]: {
    get: { gives: Coast };
  };
  [path: `chat?${string}`]: {
    get: { gives: ChatMessages };
    post: { takes: ChatLine; gives: ChatLength };
  };
  [path: `games/${string}/seat`]: {
    post: { takes: Nothing; gives: Ticket };
  };
  [path: `invites/${string}`]: {
    get: { gives: Offer };
    post: { takes: Acceptance; gives: Ticket };
  };
  [path: `labs/${string}`]: {
    delete: { gives: LabRun };
    get: { gives: LabRun };
  };
  [path: `log?${string}`]: {
    get: { gives: Log };
  };
  [path: `messages/${string}`]: {
    get: { gives: Record<string, string> };
  };
  [path: `rulebook?${string}`]: {
    get: { gives: Rulebook };
  };
  [path: `saves?${string}`]: {
    post: { takes: Blob; gives: Ticket };
  };
  [path: `scenes?${string}`]: {
    get: { gives: Scenes };
  };
  [path: `stream?${string}`]: {
    get: { gives: Blob };
  };
};
