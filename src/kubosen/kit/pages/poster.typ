// The map on one page.

#import "map.typ": *
#show: look
#set page(width: map-wide, height: map-tall, margin: 0mm)
#place(map-window(0mm, 0mm, map-wide, map-tall))
