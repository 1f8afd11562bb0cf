-- the tour so far, and how it is saved.
--
-- an exhibit that has been presented has `picks`: its option numbers.
-- each has 8 slots of saved data.

local function slot(number,mark)
 return number*8+mark-9
end

function load_tour()
 for number,item in ipairs(exhibits) do
  item.picks=nil
  if dget(slot(number,1))>0 then
   item.picks={}
   for mark=1,#item.options do
    add(item.picks,mid(truth,dget(slot(number,mark))\1,whopper))
   end
  end
 end
end

function save_tour()
 for number,item in ipairs(exhibits) do
  for mark=1,8 do
   dset(slot(number,mark),item.picks and item.picks[mark] or 0)
  end
 end
end

function new_tour()
 for item in all(exhibits) do
  item.picks=nil
 end
 save_tour()
end

function exhibits_done()
 local done=0
 for item in all(exhibits) do
  if (item.picks) done+=1
 end
 return done
end

-- how many truths, fibs and whoppers have been told, and the total.
function tally()
 local told,total={0,0,0},0
 for item in all(exhibits) do
  for pick in all(item.picks) do
   told[pick]+=1
   total+=1
  end
 end
 return told,total
end

-- the number of the ending: whatever was said more than half the time.
function verdict()
 local told,total=tally()
 for kind=truth,whopper do
  if (told[kind]>total/2) return kind
 end
 return #endings
end
