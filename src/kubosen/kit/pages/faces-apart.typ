// Each face on a page of its own, to be saved as a picture.

#import "faces.typ": *
#show: look
#set page(width: edge, height: edge, margin: 0mm)
#for face in kit.faces { page(fill: ground(face.side), place(counter(face))) }
