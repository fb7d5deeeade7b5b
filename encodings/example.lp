\ Give this file and a solver's output to `seamstress decode` to get the board.
\ seamstress-claim {"version":1,"language":"lp","claim":{"format":1,"puzzle":{"rows":2,"cols":2,"pieces":"abcaaacbcbaab
\ seamstress-claim aac"},"edges":"aaaaaaaacbaabaac","region":[[0,0],[0,1]],"max_breaks":1}}
Minimize
 breaks: +1 x2 +1 x4 +1 x5 +1 x6
Subject To
 r1: +1 x1 +1 x2 = 1
 r2: +1 x3 +1 x4 = 1
 r3: -1 x1 -1 x3 >= -1
 r4: -1 x2 -1 x4 >= -1
 r5: +1 x5 -1 x1 +1 x4 >= 0
 r6: +1 x6 -1 x2 +1 x3 >= 0
 r7: -1 x2 -1 x4 -1 x5 -1 x6 >= -1
Binary
 x1
 x2
 x3
 x4
 x5
 x6
End
