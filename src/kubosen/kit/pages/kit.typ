// The whole kit. What is printed on both sides of the paper comes first.

#import "aid.typ": player-aid
#import "book.typ": rulebook
#import "counters.typ": counter-sheets
#import "cover.typ": cover, making
#import "example.typ": worked-turn
#import "logs.typ": side-sheets
#import "map.typ": map-sheets
#import "setup.typ": set-up
#import "style.typ": kit, look, paper

#show: look
#set page(width: paper.short, height: paper.long)
#cover
#making
#player-aid
#rulebook
#set-up
#worked-turn
#if kit.order.backs == "duplex" { pagebreak(weak: true, to: "odd") }
#counter-sheets
#map-sheets
#kit.forms.map(side-sheets).join()
