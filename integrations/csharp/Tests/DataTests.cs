using System;
using System.Collections.Generic;
using System.Numerics;
using static Maodian.Tests.Program;

namespace Maodian.Tests
{
    internal static class DataTests
    {
        private enum Slot { MainHand, OffHand }

        public static void ObjectsGoToDataAndBack()
        {
            using Ui ui = Open("<Label id='a' text='{hero.name} {hero.max_hp} {hero.speed} {hero.bag[2].slot} {hero.quests[1001]}'/>");
            var hero = new Hero
            {
                Name = "阿\0青",
                MaxHP = long.MaxValue,
                Speed = 0.1f,
                Place = new Vector2(3, 4),
                Bag = { new Item { Count = 2 }, new Item { Slot = Slot.OffHand } },
                Quests = { [1001] = true },
                Packet = new byte[] { 0xff, 0, 1 },
            };
            ui.SetData("hero", hero);
            Hero back = ui.GetData<Hero>("hero");
            Equal((back.Name, back.MaxHP, back.Speed, back.Place, back.Pet), (hero.Name, hero.MaxHP, 0.1f, hero.Place, null));
            Equal((back.Bag.Count, back.Bag[0].Count, back.Bag[1].Slot, back.Quests[1001]), (2, 2, Slot.OffHand, true));
            Equal(BitConverter.ToString(back.Packet), "FF-00-01");

            ui.SetData("hero.name", "Qing");
            ui.SetData("hero.max_hp", 90);
            Equal(ui.Find("a").Get<string>("text"), "Qing 90 0.1 off_hand true");
        }

        public static void EmptyAndNumberedTablesFitEitherKindOfCollection()
        {
            using Ui ui = Open("<Script>ui.data.none, ui.data.ranks = {}, { 'gold', 'silver' }</Script>");
            Equal((ui.GetData<int[]>("none").Length, ui.GetData<Dictionary<string, int>>("none").Count), (0, 0));
            Equal(ui.GetData<Dictionary<int, string>>("ranks")[2], "silver");
            ui.InsertData("ranks", 0, "jade");
            ui.RemoveData("ranks", 2);
            Equal(string.Join(" ", ui.GetData<IReadOnlyList<string>>("ranks")), "jade gold");
        }

        public static void WhatDoesNotFitIsNamed()
        {
            using Ui ui = Open("<Script>ui.data.hero = { bag = { { count = 1 }, { count = 1.5 } } } ui.data.big = 300</Script>");
            Throws<InvalidCastException>("bag[2].count", () => ui.GetData<Hero>("hero"));
            Throws<InvalidCastException>("`300`", () => ui.GetData<byte>("big"));
            Throws<InvalidCastException>("`nil`", () => ui.GetData<int>("absent"));
            Equal(ui.GetData<int?>("absent"), null);

            var endless = new Hero();
            endless.Pet = endless;
            Throws<ArgumentException>("limit of 64", () => ui.SetData("hero", endless));
            ui.SetData("big", new[] { 1, 2 });
            Equal(ui.GetData<int>("big[2]"), 2);
        }

        private sealed class Item
        {
            public int Count { get; set; }
            public Slot Slot { get; set; }
        }

        private sealed class Hero
        {
            public string Name = "";
            public long MaxHP;
            public float Speed;
            public Vector2 Place;
            public Hero? Pet;
            public byte[] Packet = Array.Empty<byte>();

            public List<Item> Bag { get; set; } = new List<Item>();
            public Dictionary<int, bool> Quests { get; set; } = new Dictionary<int, bool>();
        }
    }
}
